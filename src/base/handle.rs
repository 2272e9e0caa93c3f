use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

slotmap::new_key_type! {
    pub(crate) struct RawHandle;
}

/// Names one asset in the [`ResourceManager`](crate::ResourceManager) that issued it.
///
/// It stays valid across reloads. Once its asset is removed it refers to nothing, never to another.
pub struct Handle<T> {
    pub(crate) raw: RawHandle,
    asset: PhantomData<fn() -> T>,
}

impl<T> Handle<T> {
    pub(crate) fn new(raw: RawHandle) -> Self {
        Self {
            raw,
            asset: PhantomData,
        }
    }
}

// Written out because deriving would demand the same traits of `T`.
impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Handle<T> {}

impl<T> PartialEq for Handle<T> {
    fn eq(&self, other: &Self) -> bool {
        self.raw == other.raw
    }
}

impl<T> Eq for Handle<T> {}

impl<T> Hash for Handle<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw.hash(state);
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.raw.fmt(out)
    }
}
