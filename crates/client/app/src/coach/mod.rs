//! What stands beside a table against bots: hints, undo, claims, the lesson, and the match's menu.

mod hint;
mod lesson;
mod match_file;
mod new_match;

use leptos::{prelude::*, task::spawn_local};
use spades_storage::{Game, history};
use spades_table::{Command, sure_winner};
use spades_ui::{Confirm, Glyph, Icon, button, keep_storage, saved_house, warn};

use self::hint::Hints;
use crate::route::{Panel, Route, Source};
use crate::{backup, banter, menu, play::Play, router, solo::Solo, table::dialogs};

const HINT: &str = "hint";
const UNDO: &str = "undo";

pub(crate) fn beside_table(solo: Solo) -> AnyView {
    let (play, is_match, teaches) =
        (solo.play, solo.game == Game::Match, solo.game == Game::Lesson);
    let (hints, import) = (Hints::new(play), RwSignal::new(None));
    let welcomes = RwSignal::new(is_match && solo.is_first_visit);
    keep_history(solo);
    if !teaches {
        banter::start(play);
    }
    let rules = Memo::new(move |_| play.scene().view.rules);
    Effect::new(move || {
        // A house is saved in a dialog, so this looks again whenever one closes.
        _ = router::address();
        play.house.set(saved_house(&rules.get()).name().into());
    });

    let tips = teaches.then(|| lesson::tips(play));
    let help = move |help| {
        let scene = play.scene();
        if help == UNDO {
            play.host().send(Command::Undo { decision: scene.decision });
        } else if scene.is_my_turn() {
            (!scene.assisted).then(|| play.host().send(Command::Assist));
            hints.ask();
        }
    };
    // Being assisted means nothing in a lesson or a second try.
    let ask = move |wanted: &'static str| match solo.game {
        Game::Match | Game::Daily if !play.scene().assisted => {
            router::open_item(Panel::Confirm, wanted)
        }
        _ => help(wanted),
    };
    let note = move || {
        let note = hints.note().or_else(|| claim(play));
        note.or_else(|| {
            tips.map_or_else(|| lesson::welcome(play, welcomes), |it| lesson::tip(play, it))
        })
    };
    let items = move || {
        let new = || button("item", Glyph::Plus, "New match", || router::open(Panel::NewMatch));
        let of_match = is_match.then(|| (new(), dialogs::fair_deal_item()));
        let import = is_match.then(|| match_file::button(play, import));
        (of_match, dialogs::export_item(play), import, dialogs::keys_item()).into_any()
    };
    let check_deals = move || {
        let review = Route::review(Source::Table(play.scene().match_id.clone()), None);
        router::go_to(router::address().to(review).with(Panel::FairDeal, ""));
    };
    let dialog = move |panel, item: String| match panel {
        Panel::NewMatch if is_match => Some(new_match::dialog(play, &item)),
        Panel::Confirm if let Some(wanted) = [HINT, UNDO].into_iter().find(|&it| it == item) => {
            Some(warning(solo.game, wanted, move || help(wanted)))
        }
        Panel::Confirm => import.get().map(|import| match_file::confirm(play, import)),
        Panel::FairDeal => Some(dialogs::fair_deal(play, false, Some(check_deals))),
        _ => dialogs::dialog(play, panel),
    };
    view! {
        <div class="extras">
            <button class="btn quiet tool" disabled=move || !play.scene().can_undo on:click=move |_| ask(UNDO)>
                <Icon glyph=Glyph::Undo />
                "Undo"
            </button>
            <button class="btn quiet tool" disabled=move || !play.scene().is_my_turn() on:click=move |_| ask(HINT)>
                <Icon glyph=Glyph::Bulb />
                "Hint"
            </button>
        </div>
        <div class="coach" role="status">{note}</div>
        {menu::items(items)}
        <leptos::portal::Portal>{router::dialogs(dialog)}{teaches.then(|| lesson::introduction(play))}</leptos::portal::Portal>
    }
    .into_any()
}

/// Asked before a game's first hint or undo.
fn warning(game: Game, wanted: &str, go_ahead: impl Fn() + Send + Sync + 'static) -> AnyView {
    let title = if wanted == HINT { "Take a hint?" } else { "Take back your last choice?" };
    let words = match game {
        Game::Daily => {
            "A hint or an undo marks this daily deal as assisted, and your result will say so."
        }
        _ => {
            "A hint or an undo marks this match as assisted. Stats counts it apart from your other matches."
        }
    };
    view! { <Confirm title on_confirm=go_ahead on_close=router::close>{words}</Confirm> }.into_any()
}

fn claim(play: Play) -> Option<AnyView> {
    let scene = play.scene();
    let winner = sure_winner(&scene.view).filter(|_| !play.holds_trick())?;
    let words = format!("{} the rest, whatever is played.", scene.does(winner, "take"));
    let finish = move |_| play.host().send(Command::Claim { decision: scene.decision });
    let offer = view! {
        <div class="note claim"><p>{words}</p><button class="btn primary" on:click=finish>"Finish hand"</button></div>
    };
    Some(offer.into_any())
}

/// Moves finished matches on to the database, and looks after the storage.
fn keep_history(solo: Solo) {
    Effect::new(move |before: Option<()>| {
        solo.filed.track();
        spawn_local(async move {
            if let (Err(why), Some(())) = (history::flush().await, before) {
                warn(format!(
                    "This match could not be added to your history: {why}. It is set aside until it can be."
                ));
            }
        });
    });
    // Firefox asks the player, so wait until there is something to keep.
    let has_score = Memo::new(move |_| solo.play.scene().sheet.len() == 1);
    Effect::new(move || {
        _ = has_score.get().then(|| spawn_local(async { _ = keep_storage().await }))
    });
    backup::remind(Memo::new(move |_| solo.game == Game::Match && solo.play.shows_result()));
}
