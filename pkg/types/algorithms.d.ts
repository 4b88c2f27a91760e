export type AlgorithmOptions = {
    /** Whatever the data supports, weighed by a small ranker fitted to it. The default. */
    algorithm?: "auto";
    /** Edges kept for each item in the graphs of visits. Default: 40. */
    neighbours?: number;
    /** Steps that a pair may span. Default: 10. */
    window?: number;
    /** What is left of an item's weight after each later item of the history. Default: 0.8. */
    decay?: number;
} | {
    /** What most visitors chose, favouring what is rising. The same for everyone. */
    algorithm: "popular";
    /** 0 counts all visits alike; 1 follows the newest fifth. Default: 0.5. */
    trend?: number;
} | {
    /** Items that the same people chose. Predicts ratings too. */
    algorithm: "item-knn";
    /** Similar items kept for each item. Unset: 20, or 100 with ratings. Default: from the data. */
    neighbours?: number;
    /** How two are compared. Default: cosine. */
    similarity?: "cosine" | "adjusted-cosine" | "pearson" | "jaccard";
    /** A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0. Default: from the data. */
    shrinkage?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** What the most similar visitors chose. Predicts ratings too. */
    algorithm: "user-knn";
    /** Nearest visitors who vote. Default: 100. */
    neighbours?: number;
    /** How two are compared. Default: cosine. */
    similarity?: "cosine" | "adjusted-cosine" | "pearson" | "jaccard";
    /** A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0. Default: from the data. */
    shrinkage?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** A few patterns of taste that explain who chose what. Predicts ratings too. */
    algorithm: "svd";
    /** The rank. Default: from the data. */
    factors?: number;
    /** Passes of the subspace iteration. Default: 8. */
    iterations?: number;
    /** Columns are scaled by norm^(scaling - 1); below 1, popular items count less. Default: 0.7. */
    scaling?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** What the most similar visits held. Recent events weigh more. */
    algorithm: "session-knn";
    /** Nearest visits that vote. Default: 200. */
    neighbours?: number;
    /** The newest visits of an item that are compared. Default: 500. */
    sample?: number;
    /** What the oldest visit's vote loses against the newest one's. Default: 0.6. */
    recency?: number;
    /** How two are compared. Default: cosine. */
    similarity?: "cosine" | "adjusted-cosine" | "pearson" | "jaccard";
    /** A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0. Default: from the data. */
    shrinkage?: number;
    /** What is left of an item's weight after each later item of the history. Default: 0.6. */
    decay?: number;
} | {
    /** What visitors opened next. Needs sessions or times. */
    algorithm: "sequential-rules";
    /** Rules kept for each item. Default: 40. */
    neighbours?: number;
    /** Steps that a rule may span; 1 is a Markov chain. Default: 10. */
    window?: number;
    /** What is left of an item's weight after each later item of the history. Default: 0.3. */
    decay?: number;
} | {
    /** What shares a basket or a visit, in any order. */
    algorithm: "association-rules";
    /** Rules kept for each item. Default: 40. */
    neighbours?: number;
    /** What a rule is ranked by. Default: confidence. */
    measure?: "confidence" | "lift" | "support";
    /** The least share of all baskets that hold both items. Default: 0. */
    support?: number;
    /** The least share of the first item's baskets that hold the second. Default: 0. */
    confidence?: number;
    /** The least ratio of the confidence to chance. Default: 0. */
    lift?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** Items with like words, tags, links or vectors. Needs a site or a catalogue, and no log. */
    algorithm: "content";
    /** Similar items kept for each item. Default: 20. */
    neighbours?: number;
    /** What is left of an item's weight after each later item of the history. Default: 0.8. */
    decay?: number;
} | {
    /** A linear model of which items go with which, for tastes and purchases. */
    algorithm: "ease";
    /** Weights kept for each item. Default: 64. */
    neighbours?: number;
    /** The rank that stands in for the other weights. Default: 128. */
    factors?: number;
    /** How strongly weights are held near zero. Default: from the data. */
    regularisation?: number;
    /** The most popular items that are solved exactly. Default: 4000. */
    exact?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
};
export type AlgorithmName = NonNullable<AlgorithmOptions["algorithm"]>;
