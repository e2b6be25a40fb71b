//! Chat at a friends' table: what has been said, and who is muted.

use leptos::prelude::*;
use spades_room::{ChatLine, MemberId, Token};
use spades_storage::Muted;
use spades_ui::lasting;

use crate::{account::credentials, route::Panel, router};

#[derive(Clone, Copy)]
pub(super) struct Chat {
    pub(super) lines: RwSignal<Vec<ChatLine>>,
    pub(super) unread: RwSignal<usize>,
    /// It is kept until the table has heard it, so that a refusal loses nothing.
    pub(super) draft: RwSignal<String>,
    muted: RwSignal<Muted>,
    /// The table's link.
    table: RwSignal<Option<Token>>,
}

impl Chat {
    pub(super) fn new(table: RwSignal<Option<Token>>) -> Chat {
        Chat {
            lines: RwSignal::default(),
            unread: RwSignal::default(),
            draft: RwSignal::default(),
            muted: RwSignal::new(credentials::load().muted),
            table,
        }
    }

    /// Takes in a line that has just been said, and tells whether to show it to `me`.
    pub(super) fn hear(self, line: &ChatLine, me: MemberId) -> bool {
        if line.member == me {
            if ChatLine::tidy(&self.draft.read()).is_ok_and(|draft| draft == line.text) {
                self.draft.set(String::new());
            }
        } else if self.is_muted(line.member) {
            return false;
        } else if router::address().panel.is_none_or(|(panel, _)| panel != Panel::Chat) {
            *self.unread.write() += 1;
        }
        true
    }

    pub(super) fn is_muted(self, member: MemberId) -> bool {
        self.mutes_all() || self.mutes(member)
    }

    pub(super) fn mutes_all(self) -> bool {
        lasting(&self.muted).read().all
    }

    pub(super) fn mutes(self, member: MemberId) -> bool {
        let muted = lasting(&self.muted).read();
        muted.table == lasting(&self.table).get() && muted.members.contains(&member)
    }

    pub(super) fn mute_all(self, all: bool) {
        self.change_muted(|muted| muted.all = all);
    }

    pub(super) fn mute(self, member: MemberId, on: bool) {
        self.change_muted(|muted| {
            if std::mem::replace(&mut muted.table, self.table.get()) != muted.table {
                muted.members.clear();
            }
            muted.members.retain(|&each| each != member);
            muted.members.extend(on.then_some(member));
        });
    }

    fn change_muted(self, change: impl FnOnce(&mut Muted)) {
        self.muted.update(change);
        self.unread.set(0);
        credentials::update(|credentials| credentials.muted = self.muted.get());
    }
}
