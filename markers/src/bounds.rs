//! The upright rectangle round some points.

use glam::Vec2;

/// Their least and greatest coordinates, if there are any.
pub(crate) fn bounds<P: Into<Vec2> + From<Vec2>>(points: impl IntoIterator<Item = P>) -> Option<[P; 2]> {
    let corners = points.into_iter().map(|point| [point.into(); 2]);
    Some(corners.reduce(|[least, most], [at, _]| [least.min(at), most.max(at)])?.map(P::from))
}
