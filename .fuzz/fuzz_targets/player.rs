//! Nothing posted about a player makes a reader panic, and a name or a code that has been read
//! reads the same again.
#![no_main]

use spades_room::{Name, account::Ask};
use spades_server::Proof;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let typed = match Ask::read(bytes) {
        Ok(Ask::SignUp { name: typed, .. } | Ask::Rename(typed) | Ask::SignIn(typed)) => typed,
        _ => String::from_utf8_lossy(bytes).into(),
    };
    if let Ok(name) = Name::choose(&typed) {
        assert_eq!(Name::choose(name.as_str()).as_ref(), Ok(&name));
        assert_eq!(Name::try_from(name.as_str().to_owned()), Ok(name), "as it is stored");
    }
    if let Ok(proof) = Proof::read(&typed) {
        assert!(Proof::read(&proof.write()) == Ok(proof));
    }
});
