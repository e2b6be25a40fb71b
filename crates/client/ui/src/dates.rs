//! Dates by the player's own calendar. A day is numbered from 1970.

use js_sys::{Date, JSON};

const DAY_MS: f64 = 86_400_000.0;

/// `25 Dec` in the player's language, with the year if it is not this one.
pub fn short(seconds: u32) -> String {
    let date = Date::new(&(f64::from(seconds) * 1000.0).into());
    let options = match date.get_full_year() == Date::new_0().get_full_year() {
        true => r#"{"day": "numeric", "month": "short"}"#,
        false => r#"{"dateStyle": "medium"}"#,
    };
    date.to_locale_date_string("default", &JSON::parse(options).unwrap_or_default()).into()
}

pub fn day_of(seconds: u32) -> u16 {
    let date = Date::new(&(f64::from(seconds) * 1000.0).into());
    ((date.get_time() - date.get_timezone_offset() * 60_000.0) / DAY_MS) as u16
}

/// `2026-12-25`.
pub fn iso(day: u16) -> String {
    String::from(Date::new(&(f64::from(day) * DAY_MS).into()).to_iso_string())[..10].into()
}

pub fn from_iso(date: &str) -> u16 {
    (Date::parse(date) / DAY_MS) as u16
}

/// `Fri 25 Dec, 19:30`, in the player's language.
pub fn with_time(ms: u64) -> String {
    let options = r#"{"weekday": "short", "day": "numeric", "month": "short", "hour": "numeric", "minute": "2-digit"}"#;
    Date::new(&(ms as f64).into())
        .to_locale_string("default", &JSON::parse(options).unwrap_or_default())
        .into()
}

/// `2026-12-25T19:30`, as a field for a local time holds it.
pub fn to_field(ms: u64) -> String {
    let offset = Date::new(&(ms as f64).into()).get_timezone_offset() * 60_000.0;
    String::from(Date::new(&(ms as f64 - offset).into()).to_iso_string()).chars().take(16).collect()
}

pub fn from_field(local: &str) -> Option<u64> {
    Some(Date::parse(local)).filter(|ms| ms.is_finite()).map(|ms| ms as u64)
}
