//! What may stand for a `$1`.

use rusqlite::types::{Value, ValueRef};

pub(crate) trait Bind {
    fn value(&self) -> ValueRef<'_>;
}

macro_rules! params {
    ($($value:expr),+ $(,)?) => { &[$(&$value as &dyn $crate::database::Bind),+] };
}
pub(crate) use params;

macro_rules! integers {
    ($($kind:ty),+) => {
        $(impl Bind for $kind {
            fn value(&self) -> ValueRef<'_> {
                ValueRef::Integer((*self).into())
            }
        })+
    };
}
integers!(bool, u8, i32, u32, i64);

impl Bind for f64 {
    fn value(&self) -> ValueRef<'_> {
        ValueRef::Real(*self)
    }
}

impl Bind for str {
    fn value(&self) -> ValueRef<'_> {
        self.into()
    }
}

impl Bind for String {
    fn value(&self) -> ValueRef<'_> {
        self.as_str().into()
    }
}

impl Bind for Value {
    fn value(&self) -> ValueRef<'_> {
        self.into()
    }
}

impl<T: Bind> Bind for Option<T> {
    fn value(&self) -> ValueRef<'_> {
        self.as_ref().map_or(ValueRef::Null, T::value)
    }
}

impl<T: Bind + ?Sized> Bind for &T {
    fn value(&self) -> ValueRef<'_> {
        T::value(self)
    }
}
