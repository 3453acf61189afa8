//! What goes into and comes out of each layer.

/// Values by row, column and channel, inside a border that is one cell wide.
#[derive(Clone)]
pub(in crate::vision) struct Grid<T> {
    pub width: usize,
    pub height: usize,
    pub(super) channels: usize,
    pub(super) values: Vec<T>,
}

impl<T: Copy + Default> Grid<T> {
    pub(super) fn new(width: usize, height: usize, channels: usize) -> Self {
        Self { width, height, channels, values: vec![T::default(); (width + 2) * (height + 2) * channels] }
    }

    /// With the same in every cell, and in the border.
    pub(in crate::vision) fn filled(width: usize, height: usize, cell: &[T]) -> Self {
        Self { width, height, channels: cell.len(), values: cell.repeat((width + 2) * (height + 2)) }
    }

    #[inline(always)]
    pub(in crate::vision) fn cell(&self, x: usize, y: usize) -> &[T] {
        &self.values[self.start(x, y)..][..self.channels]
    }

    /// So many cells of a row.
    #[inline(always)]
    pub(in crate::vision) fn cells_mut(&mut self, x: usize, y: usize, count: usize) -> &mut [T] {
        let start = self.start(x, y);
        &mut self.values[start..][..count * self.channels]
    }

    /// Left to right.
    pub(in crate::vision) fn mirror(&mut self) {
        for row in self.values.chunks_exact_mut((self.width + 2) * self.channels) {
            let (left, right) = row.split_at_mut(row.len() / 2 / self.channels * self.channels);
            let pairs = left.chunks_exact_mut(self.channels).zip(right.rchunks_exact_mut(self.channels));
            pairs.for_each(|(left, right)| left.swap_with_slice(right));
        }
    }

    #[inline(always)]
    pub(super) fn start(&self, x: usize, y: usize) -> usize {
        ((y + 1) * (self.width + 2) + x + 1) * self.channels
    }
}
