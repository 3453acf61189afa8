//! Neighbours and connected regions in a grid.

/// Every step to the right and down that reaches no further than this.
pub(super) fn steps(reach: isize) -> impl Iterator<Item = (isize, isize)> {
    (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| (right, down)))
}

/// The groups of marked cells that touch, in a grid of this width.
pub(super) fn regions(mut marked: Vec<bool>, width: usize) -> Vec<Vec<usize>> {
    let mut found = Vec::new();
    for start in 0..marked.len() {
        if !std::mem::take(&mut marked[start]) {
            continue;
        }
        let (mut region, mut next) = (vec![start], 0);
        while let Some(&at) = region.get(next) {
            next += 1;
            region.extend(steps(1).filter_map(|(right, down)| {
                let x = (at % width).checked_add_signed(right).filter(|&x| x < width)?;
                let neighbour = (at / width).checked_add_signed(down)? * width + x;
                std::mem::take(marked.get_mut(neighbour)?).then_some(neighbour)
            }));
        }
        found.push(region);
    }
    found
}
