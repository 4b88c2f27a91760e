/// `collect` for a tree. That one sorts first, and so puts a copy of the sort for each type into a page's wasm.
pub trait Gather: Iterator + Sized {
    fn gather<Tree: Default + Extend<Self::Item>>(self) -> Tree {
        let mut tree = Tree::default();
        tree.extend(self);
        tree
    }
}

impl<Items: Iterator> Gather for Items {}
