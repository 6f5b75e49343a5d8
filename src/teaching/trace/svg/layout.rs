//! Places a tree's nodes: each parent over the middle of its children, and subtrees as close as they fit.

/// A node's place across the page.
pub(super) struct Placed {
    /// From its parent's centre to its own.
    pub offset: f64,
    pub children: Vec<Placed>,
}

/// For each level of a subtree, how far it reaches to the left and right of its root's centre.
pub(super) type Outline = Vec<(f64, f64)>;

/// Places a node that reaches as far as `reach`, over `children` that are already laid out.
pub(super) fn place(
    reach: (f64, f64),
    children: impl Iterator<Item = (Placed, Outline)>,
    gap: f64,
) -> (Placed, Outline) {
    let (mut placed, mut below) = (Vec::new(), Outline::new());
    for (child, outline) in children {
        let clearances =
            below.iter().zip(&outline).map(|(&(_, taken), &(left, _))| taken + gap - left);
        let offset = clearances.fold(0.0, f64::max);
        for (level, &(left, right)) in outline.iter().enumerate() {
            match below.get_mut(level) {
                Some((_, taken)) => *taken = right + offset,
                None => below.push((left + offset, right + offset)),
            }
        }
        placed.push(Placed { offset, ..child });
    }
    let middle = placed.last().map_or(0.0, |last| last.offset / 2.0);
    placed.iter_mut().for_each(|child| child.offset -= middle);
    let outline = std::iter::once(reach)
        .chain(below.into_iter().map(|(left, right)| (left - middle, right - middle)));
    (Placed { offset: 0.0, children: placed }, outline.collect())
}
