//! What can go wrong, in a player's words.

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("it comes from a newer version of Spades")]
    Newer,
    #[error("it is damaged")]
    Damaged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StorageError {
    #[error("this browser's storage is full")]
    Full,
    #[error("this browser is blocking its storage")]
    Blocked,
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}
