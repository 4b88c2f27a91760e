/** A stated interest, as `track()`, `import()` and a query's history take it. */
export interface Interest {
    /** Such as `tags=jazz`. */
    item: string;
    type: "trait";
    /** From 0 to 1. */
    value: number;
}
interface Share {
    model: "published" | "device";
    /** The part of the score that this reason accounts for. */
    contribution: number;
}
/** A share of a result's score. */
export type Reason = (Share & {
    kind: "similar" | "next" | "together" | "pooled" | "neighbours" | "content" | "link" | "sequel" | "new" | "again";
    /** The item of the history that it comes from. */
    item: string;
    title: string;
    /** The words and tags that the two share, where the kind is `content` or `new`. */
    terms?: string[];
}) | (Share & {
    kind: "trait" /** What the visitor has stated. */;
    terms: [string];
}) | (Share & {
    kind: "friend" | "member" /** The person's name. */;
    terms: [string];
}) | (Share & {
    kind: "context" /** The conditions, such as `company=kids`. */;
    terms: string[];
}) | (Share & {
    kind: "shelf" /** The value that heads its row. */;
    terms: [string];
}) | (Share & {
    kind: "covers" /** The wanted values that it has. */;
    terms: string[];
}) | (Share & {
    kind: "taste" | "popular" | "fallback" | "pinned" | "due";
});
export interface Recommendation {
    id: string;
    score: number;
    /** The id, where no title is known. */
    title: string;
    url: string | null;
    /** A sentence or two about the item, of at most 160 characters. */
    description?: string;
    /** The name of the part of the site or the shop that it is in, such as `Guides`. */
    section?: string;
    /** The predicted rating, from a model that has learnt ratings. */
    rating?: number;
    /** The largest first, after any of the kind `shelf` or `covers`. */
    reasons: Reason[];
    /** Set where an option chose its place, so that the list is not in the order of its scores. */
    placed?: true;
}
/** What a model knows of an item. */
export interface Card extends Pick<Recommendation, "id" | "title" | "url" | "description" | "section"> {
    /** Each attribute's values, `tags` among them. */
    attributes: Record<string, string[]>;
}
export {};
