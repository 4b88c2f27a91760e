export type AlgorithmName = "auto" | "popular" | "forecast" | "item-knn" | "user-knn" | "svd" | "session-knn" | "sequential-rules" | "association-rules" | "content" | "ease" | "slim" | "glslim" | "als" | "bpr" | "fm" | "item2vec" | "rp3beta" | "k-means" | "plsa" | "biases" | "baseline-knn" | "mf" | "svd++" | "gru4rec" | "dae" | "vae" | "rbm";
export type AlgorithmOptions = {
    algorithm: AlgorithmName;
} | {
    /** Whatever the data supports, weighed by a small ranker fitted to it. The default. */
    algorithm?: "auto";
    /** Edges kept for each item in the graphs of visits. Default: 40. */
    neighbours?: number;
    /** How many steps apart two items of a visit may be. Unset, clusters reach 20 lines of a basket. Default: 10. */
    window?: number;
    /** What is left of an item's weight after each later item, for items visited together and for clusters. Default: 0.8. */
    decay?: number;
    /** `counted` builds only what `--counts` can: no clusters, EASE or pools, and one fold for the ranker. Default: all. */
    parts?: "all" | "counted";
} | {
    /** What most visitors chose, favouring what is rising. The same for everyone. */
    algorithm: "popular";
    /** How much recent popularity counts: 0 counts all visits alike, and 1 follows the newest fifth. Default: 0.5. */
    trend?: number;
} | {
    /** What will be popular today, by the latest days, the weekday and the month. The same for everyone. */
    algorithm: "forecast";
    /** The days after which a visit counts half. Default: 7. */
    fade?: number;
    /** The hour in UTC at which the visitors' day starts, such as 5 in New York and 23 in Berlin. Default: 0. */
    midnight?: number;
} | {
    /** Items that the same people chose. Predicts ratings too. */
    algorithm: "item-knn";
    /** Similar items kept for each item. Unset: 20, or 100 with ratings. Default: from the data. */
    neighbours?: number;
    /** How similarity is measured. Default: cosine. */
    similarity?: "cosine" | "adjusted-cosine" | "pearson" | "jaccard" | "spearman" | "dice";
    /** A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0. Default: from the data. */
    shrinkage?: number;
    /** The days after which an event counts half in training. Unset, none fades. Default: from the data. */
    fade?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** What the most similar visitors chose. Predicts ratings too. */
    algorithm: "user-knn";
    /** Nearest visitors who count. Default: 100. */
    neighbours?: number;
    /** Whether those count who would have the visitor among their own nearest, in place of the visitor's nearest. Default: off. */
    inverted?: "off" | "on";
    /** How similarity is measured. Default: cosine. */
    similarity?: "cosine" | "adjusted-cosine" | "pearson" | "jaccard" | "spearman" | "dice";
    /** A similarity from n shared entries counts n / (n + shrinkage). Unset: 50 for centred ratings, else 0. Default: from the data. */
    shrinkage?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** A few patterns of taste that explain who chose what. Predicts ratings too. */
    algorithm: "svd";
    /** The length of an item's vector. Default: from the data. */
    factors?: number;
    /** More iterations make the factors more exact. Default: 7. */
    iterations?: number;
    /** Below 1, popular items count less; above 1, they count more. Default: 0.7. */
    scaling?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** What the most similar visits held. Recent events weigh more. */
    algorithm: "session-knn";
    /** Nearest visits that count. Default: 200. */
    neighbours?: number;
    /** The newest visits of an item that are compared. Default: 500. */
    sample?: number;
    /** How much less the oldest visit counts than the newest. Default: 0.6. */
    recency?: number;
    /** How similarity is measured. Default: cosine. */
    similarity?: "cosine" | "adjusted-cosine" | "pearson" | "jaccard" | "spearman" | "dice";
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
    /** What is left of an item's weight after each later item of the history. Unset, links get 0.1. Default: 0.8. */
    decay?: number;
} | {
    /** A linear model of which items go with which, for tastes and purchases. */
    algorithm: "ease";
    /** Weights kept for each item. Default: 32. */
    neighbours?: number;
    /** The most factors that stand in for the other weights. Default: 128. */
    factors?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The most popular items that are solved exactly. Default: 4000. */
    exact?: number;
    /** The days after which an event counts half in training. Unset, none fades. Default: from the data. */
    fade?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** A few positive weights between items, learnt by regression. */
    algorithm: "slim";
    /** The nearest items that may predict an item. Default: 150. */
    neighbours?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The L1 penalty, which sets weak weights to zero. Default: 0.5. */
    sparsity?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** SLIM for everyone, mixed with SLIM for the visitor's cluster. */
    algorithm: "glslim";
    /** Clusters of visitors. Default: 5. */
    clusters?: number;
    /** The most iterations of moving visitors between clusters. Default: 3. */
    iterations?: number;
    /** The nearest items that may predict an item. Default: 150. */
    neighbours?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The L1 penalty, which sets weak weights to zero. Default: 0.5. */
    sparsity?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** Patterns of taste, fitted with more trust in what was chosen than in what was not. */
    algorithm: "als";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 128. */
    factors?: number;
    /** How often the visitors and the items are solved for in turn. Default: 10. */
    iterations?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** An event counts 1 + alpha times its interest. Default: 3. */
    alpha?: number;
    /** The days after which an event counts half in training. Unset, none fades. Default: from the data. */
    fade?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** Patterns of taste, trained to put what was chosen above what was not. */
    algorithm: "bpr";
    /** What training optimises: the whole order with `bpr`, and the top of the list with the others. Default: bpr. */
    loss?: "bpr" | "warp" | "climf" | "tfmap";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 64. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 30. */
    iterations?: number;
    /** The learning rate. Default: 0.08. */
    rate?: number;
    /** How strongly vectors are held near zero. Unset, `climf` gets 0.385. Default: 0.07. */
    regularisation?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** Tastes over items, their attributes and what visitors state, so new items and visitors get lists. */
    algorithm: "fm";
    /** What training optimises: the whole order with `bpr`, and the top of the list with the others. Default: bpr. */
    loss?: "bpr" | "warp" | "climf" | "tfmap";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 64. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 30. */
    iterations?: number;
    /** The learning rate. Default: 0.08. */
    rate?: number;
    /** How strongly vectors are held near zero. Unset, `climf` gets 0.385. Default: 0.07. */
    regularisation?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** Items that occur in the same company, as word2vec finds words. */
    algorithm: "item2vec";
    /** Whether an item predicts those around it, or they predict it. Default: skip-gram. */
    method?: "skip-gram" | "cbow";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 64. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 10. */
    iterations?: number;
    /** The learning rate. Default: 0.1. */
    rate?: number;
    /** How many steps apart two items of a visit may be. Default: 5. */
    window?: number;
    /** Negative samples for each pair of items. Default: 5. */
    negatives?: number;
    /** Whether the items' tags and attributes are used. Default: off. */
    metadata?: "off" | "on";
    /** What is left of an item's weight after each later item. Unset: 0.6 where events have an order. Default: from the data. */
    decay?: number;
} | {
    /** A short random walk over who chose what, which favours less known items. */
    algorithm: "rp3beta";
    /** Edges kept for each item. Default: 100. */
    neighbours?: number;
    /** Higher values give visitors with long histories less weight. Default: 0.8. */
    alpha?: number;
    /** Higher values hold popular items back more. Default: 0.7. */
    beta?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** The favourites of the nearest cluster of visitors. */
    algorithm: "k-means";
    /** Clusters of visitors. Unset, a small log gets fewer. Default: 64. */
    clusters?: number;
    /** The most iterations of moving visitors between clusters. Default: 20. */
    iterations?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** Topics of items, of which each visitor has a mixture. */
    algorithm: "plsa";
    /** Topics. Unset, a small catalogue gets fewer. Default: 96. */
    factors?: number;
    /** Steps of expectation maximisation. Default: 30. */
    iterations?: number;
    /** What every topic has of a visitor before their history is read. Default: 0.1. */
    alpha?: number;
    /** What every item has of a topic before the log is read. Default: 0.01. */
    beta?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** The best rated items, allowing for strict and lenient raters. Predicts ratings too. */
    algorithm: "biases";
    /** What being the most popular adds in a list, in standard deviations of the ratings; 0 ranks by predicted rating. Unset, events without ratings get 0.06. Default: 3. */
    popularity?: number;
} | {
    /** Items that the same people rated above or below expectation. Predicts ratings too. */
    algorithm: "baseline-knn";
    /** Similar items kept for each item. Default: 200. */
    neighbours?: number;
    /** How many of the nearest items that the visitor has rated make a prediction. Default: 40. */
    voters?: number;
    /** A similarity from n shared raters counts n / (n + shrinkage). Default: 100. */
    shrinkage?: number;
} | {
    /** Biased matrix factorisation. Predicts ratings too. */
    algorithm: "mf";
    /** What is optimised: the predicted ratings or, with `cofirank`, also the order of each rater's best items. Default: squared. */
    loss?: "squared" | "cofirank";
    /** The weight of the order beside that of the ratings. Default: 0.1. */
    ranking?: number;
    /** How the factors are fitted. Default: coordinate. */
    solver?: "coordinate" | "als" | "sgd";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 32. */
    factors?: number;
    /** Passes over the ratings. Unset, gradient descent gives a small log more. Default: 30. */
    iterations?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The learning rate. Default: 0.1. */
    rate?: number;
    /** What being the most popular adds in a list, in standard deviations of the ratings; 0 ranks by predicted rating. Unset, events without ratings get 0.06. Default: 3. */
    popularity?: number;
} | {
    /** As `mf`, also learning from which items were rated at all. Predicts ratings too. */
    algorithm: "svd++";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 32. */
    factors?: number;
    /** Passes over the ratings. Unset, gradient descent gives a small log more. Default: 30. */
    iterations?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The regularisation of what merely rating an item adds. Unset: four times the default `regularisation`. Default: from the data. */
    implicit?: number;
    /** The learning rate. Default: 0.1. */
    rate?: number;
    /** What being the most popular adds in a list, in standard deviations of the ratings; 0 ranks by predicted rating. Unset, events without ratings get 0.06. Default: 3. */
    popularity?: number;
} | {
    /** A recurrent network that reads the visit in order. Needs sessions or times. */
    algorithm: "gru4rec";
    /** What is optimised. Default: cross-entropy. */
    loss?: "cross-entropy" | "bpr-max" | "top1-max";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 96. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 6. */
    iterations?: number;
    /** The learning rate of the item vectors; the inner layers take a quarter of it. Default: 0.1. */
    rate?: number;
    /** Negative samples that a mini-batch shares; a smaller catalogue is scored whole. Default: 512. */
    negatives?: number;
    /** The share of inputs and outputs that training leaves out. Default: 0.2. */
    dropout?: number;
    /** Whether the state is carried over from a visitor's earlier visits in training. Default: off. */
    memory?: "off" | "on";
} | {
    /** A denoising autoencoder: a network that fills in the hidden part of a history. */
    algorithm: "dae";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 96. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 20. */
    iterations?: number;
    /** The learning rate. Default: 0.1. */
    rate?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The share of a history that is hidden from the network in training. Default: 0.5. */
    dropout?: number;
    /** Negative samples that a mini-batch shares; a smaller catalogue is scored whole. Default: 1024. */
    negatives?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** A variational autoencoder: as `dae`, allowing for how little a short history tells. */
    algorithm: "vae";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 96. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 40. */
    iterations?: number;
    /** The learning rate of the item vectors; the inner layers take a quarter of it. Default: 0.1. */
    rate?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** The share of a history that is hidden from the network in training. Default: 0.5. */
    dropout?: number;
    /** The weight of the prior, which rises to this in the first half of the training. Default: 0.1. */
    beta?: number;
    /** Negative samples that a mini-batch shares; a smaller catalogue is scored whole. Default: 1024. */
    negatives?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
} | {
    /** A restricted Boltzmann machine: hidden traits that switch items on. */
    algorithm: "rbm";
    /** The length of an item's vector. Unset, a small catalogue gets fewer. Default: 96. */
    factors?: number;
    /** Epochs: passes over the events. Unset, a small log gets more. Default: 20. */
    iterations?: number;
    /** The learning rate. Unset, the weights get down to a fifth of it where histories are short. Default: 0.1. */
    rate?: number;
    /** How strongly weights are held near zero; below 0.001 it counts as 0.001. Default: from the data. */
    regularisation?: number;
    /** Negative samples that a mini-batch shares; a smaller catalogue is scored whole. Default: 1024. */
    negatives?: number;
    /** What is left of an item's weight after each later item of the history. Default: 1. */
    decay?: number;
};
