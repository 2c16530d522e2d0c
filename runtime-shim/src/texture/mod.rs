//! Arrays, and the texture and surface objects over them. All lie in ordinary device memory.

pub mod arrays;
pub mod format;
pub mod image;
pub mod objects;
