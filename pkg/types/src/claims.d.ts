/** A list that is not displayed takes nothing, and one that has left the document is forgotten. */
export declare function claimedBesides(own?: Element): string[];
