use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// A 64-bit digest of `state` that is the same on every platform and in every build profile.
///
/// Hash maps serialise in a changing order: keep simulation state in vectors and `BTreeMap`s.
/// Include a map through [`GameMap::state_hash`](crate::GameMap::state_hash).
///
/// # Panics
/// If `state` fails to serialise, or does not know the length of its sequences
/// (`#[serde(flatten)]`).
pub fn state_hash(state: &impl Serialize) -> u64 {
    let bytes = postcard::to_stdvec(state).expect("the state must serialise");
    xxh3_64(&bytes)
}
