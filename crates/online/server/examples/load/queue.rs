//! Players on their way through Quick play to a table.

use std::rc::Rc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use spades_room::{Door, Mode, Search, Status};
use spades_rules::Rng;
use tokio::task::spawn_local;
use tokio::time::{Instant, sleep, timeout};

use crate::Run;
use crate::party::Party;
use crate::player::{Player, back_off};

/// As a page does, on a quiet line.
const PING: Duration = Duration::from_secs(5);

/// Looks for a game after `delay`. The last of a table's players to be dealt in starts its party.
pub(crate) fn search(run: &Rc<Run>, cookie: String, mode: Mode, has_sat: bool, delay: Duration) {
    let run = Rc::clone(run);
    spawn_local(async move {
        sleep(delay).await;
        run.tally.borrow_mut().searching.insert(cookie.clone(), Instant::now());
        // A party is fixed, so nobody joins a match under way.
        let door = Door::Quick(Search { mode, new_table: true, ..Search::default() });
        let mut rng = Rng::new(run.rng.borrow_mut().next_u64());
        let player = Player::new(&run, door, &mut rng).expect("the name is a good one");
        let mut player = Player { cookie: Some(cookie), has_sat, ..player };
        for failures in 0.. {
            match wait_for_deal(&run, &mut player).await {
                Ok((match_id, people)) => return gather(&run, match_id, people, player, rng),
                Err(error) if run.tally.borrow_mut().excuses(&error) => {}
                Err(_) => return,
            }
            if matches!(player.client.status(), Status::Dismissed(_)) {
                // As someone who taps again.
                player.client =
                    Player::new(&run, door, &mut rng).expect("the name is a good one").client;
            }
            sleep(back_off(failures, &mut rng)).await;
        }
    });
}

/// Gives the match's id, and how many people are in it.
async fn wait_for_deal(run: &Run, player: &mut Player) -> Result<(String, usize)> {
    player.connect(run.port).await?;
    let mut is_probing = false;
    while player.client.shown() == 0 || player.client.play().is_none() {
        match timeout(PING, player.listen()).await {
            Ok(heard) => is_probing = heard.map(|()| false)?,
            Err(_) if std::mem::replace(&mut is_probing, true) => bail!("the queue never answered"),
            Err(_) => player.client.probe(0),
        }
        player.send().await?;
    }
    let (play, lobby) = player.client.play().zip(player.client.lobby()).context("no match")?;
    Ok((play.snapshot.match_id.clone(), lobby.members.len()))
}

fn gather(run: &Rc<Run>, match_id: String, people: usize, player: Player, rng: Rng) {
    let mut gathering = run.gathering.borrow_mut();
    let table = gathering.entry(match_id.clone()).or_default();
    table.push(player);
    if table.len() == people {
        spawn_local(play(
            Rc::clone(run),
            gathering.remove(&match_id).unwrap_or_default(),
            match_id,
            rng,
        ));
    }
}

async fn play(run: Rc<Run>, players: Vec<Player>, match_id: String, rng: Rng) {
    players.iter().flat_map(|it| &it.cookie).for_each(|it| run.tally.borrow_mut().end_search(it));
    let mode = players[0].client.lobby().and_then(|lobby| lobby.mode).unwrap_or_default();
    let players = Party::new(&run, players, rng).run().await;
    run.tally.borrow_mut().matches += 1;
    run.tally.borrow_mut().finished.push(match_id);
    run.tally.borrow_mut().rated += u64::from(mode.rated);
    for Player { cookie, has_sat, .. } in players {
        let delay = Duration::from_millis(run.rng.borrow_mut().below(1000).into());
        search(&run, cookie.unwrap_or_default(), mode, has_sat, delay);
    }
}
