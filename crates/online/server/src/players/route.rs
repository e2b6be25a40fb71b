//! `api/player`: what a page asks about its own player. The cookie says who that is.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::Json;
use axum::body::Body;
use axum::extract::{ConnectInfo, Path, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use cookie::{Cookie, SameSite};
use serde_json::{Value, json};
use spades_room::account::{Ask, Me};
use spades_room::{Dismissal, QuickGame, Token};

use super::devices::{self, Owner};
use super::{Failure, Proof, career, manners, refused};
use crate::access::{cookie_in, text_of};
use crate::api::{Api, NO_STORE, Refusal, read_posted, spend};
use crate::database::{Connection, transact};
use crate::tables::desk::Desk;
use crate::{players, relay, system_time};

const MOST_BYTES: usize = 2048;
/// The longest that browsers allow. Each visit starts it again.
const COOKIE_DAYS: i64 = 400;

/// The value of this server's cookie.
pub(crate) fn token(desk: &Desk, headers: &HeaderMap) -> Option<Token> {
    Token::parse(cookie_in(headers, &desk.registry()?.cookie)?.value())
}

pub(crate) async fn leaders(
    State(api): State<Arc<Api>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    Path(game): Path<String>,
    headers: HeaderMap,
) -> Result<Response, Refusal> {
    let registry = api.public_desk()?.registry().ok_or_else(Refusal::unavailable)?;
    spend(&api.rates.asks, api.access.address(peer.ip(), &headers), "requests")?;
    let game = QuickGame::from_key(&game)
        .ok_or(Refusal(StatusCode::NOT_FOUND, "There is no such game.".into()))?;
    let leaders =
        registry.with(move |db| career::leaders(db, game)).await.map_err(Failure::from)?;
    Ok((NO_STORE, Json(leaders)).into_response())
}

pub(crate) async fn ask(
    State(api): State<Arc<Api>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    body: Body,
) -> Result<Response, Refusal> {
    let address = api.access.address(peer.ip(), &headers);
    spend(&api.rates.asks, address, "requests")?;
    let ask = read_posted(&headers, body, MOST_BYTES, Ask::read).await?;
    let desk = api.desk.as_ref().ok_or_else(Refusal::unavailable)?;
    let registry = desk.registry().ok_or_else(Refusal::unavailable)?;
    let token = token(desk, &headers);
    let owner = registry.with(move |db| devices::owner(db, token)).await.map_err(Failure::from)?;

    let (mut evidence, is_guess) = (None, matches!(ask, Ask::SignIn(_)));
    match (&ask, owner) {
        (Ask::SignUp { name, .. }, None) if spades_room::Name::choose(name).is_ok() => {
            spend(&api.rates.new_players, address, "new players")?;
        }
        (Ask::SignIn(typed), _) if Proof::read(typed).is_ok() => {
            spend(&api.rates.guesses, address, "wrong tries")?
        }
        (Ask::Export, Some(owner)) => {
            spend(&api.rates.exports, address, "exports")?;
            let export =
                registry.slowly(move |db| career::export(db, system_time(), owner)).await?;
            return Ok((NO_STORE, Json(export)).into_response());
        }
        (&Ask::Report { player, match_id: None, .. }, Some(owner)) => {
            evidence = relay::evidence(desk, [owner.player, player]).await;
        }
        _ => {}
    }
    let user_agent = text_of(&headers, header::USER_AGENT).to_owned();
    let visit = Visit { now: system_time(), token, owner, user_agent, evidence };
    let (answer, token) = registry.with(move |db| visit.answer(db, ask)).await?;
    if is_guess {
        api.rates.guesses.refund(address);
    }
    let answer = match answer {
        Answer::Other(value) => value,
        Answer::Me(mut me) => {
            desk.catch_up();
            if let Some(me) = &mut me {
                me.tables = desk.tables_of(me.id).await.unwrap_or_default();
            }
            json!(me)
        }
    };
    let cookie =
        token.map(|token| (header::SET_COOKIE, set_cookie(&registry.cookie, token, &headers)));
    Ok((NO_STORE, AppendHeaders(cookie), Json(answer)).into_response())
}

/// With no `Path` it goes only to `api/`, under whatever path the site has. It is `Secure` only
/// for a secure page, so that it works over plain HTTP at home.
fn set_cookie(name: &str, token: Token, headers: &HeaderMap) -> String {
    let cookie = Cookie::build((name, token.reveal())).http_only(true).same_site(SameSite::Strict);
    let is_secure = text_of(headers, header::ORIGIN).starts_with("https://");
    cookie.secure(is_secure).max_age(cookie::time::Duration::days(COOKIE_DAYS)).to_string()
}

enum Answer {
    Me(Option<Me>),
    Other(Value),
}

struct Visit {
    now: u64,
    token: Option<Token>,
    owner: Option<Owner>,
    user_agent: String,
    /// For a report made at a table.
    evidence: Option<(String, String)>,
}

impl Visit {
    /// With the cookie that the browser should have, if it has a player.
    fn answer(mut self, db: &mut Connection, ask: Ask) -> Result<(Answer, Option<Token>), Failure> {
        // Reads take no lock, and so never hold up a table's commit.
        let other = match ask {
            Ask::Me => None,
            Ask::Career => Some(json!(career::career(db, self.owner()?)?)),
            Ask::Export => return refused(Dismissal::SignedOut),
            Ask::Record { match_id, first_hand } => {
                Some(json!(career::record(db, self.owner()?.player, &match_id, first_hand)?))
            }
            ask => transact(db, |db| self.change(db, ask))?,
        };
        let Some(owner) = devices::owner(db, self.token)? else {
            return Ok((Answer::Me(None), None));
        };
        // A full disk must not keep anyone from being known.
        _ = devices::note_seen(db, self.now, owner);
        let answer = match other {
            Some(value) => Answer::Other(value),
            None => Answer::Me(players::me(db, self.now, owner.player)?),
        };
        Ok((answer, self.token))
    }

    fn owner(&self) -> Result<Owner, Failure> {
        self.owner.map_or_else(|| refused(Dismissal::SignedOut), Ok)
    }

    fn change(&mut self, db: &Connection, ask: Ask) -> Result<Option<Value>, Failure> {
        // It may have been removed since it was looked up.
        self.owner = devices::owner(db, self.token)?;
        let (now, me) = (self.now, self.owner().map(|owner| owner.player));
        match ask {
            Ask::SignUp { .. } if me.is_ok() => {}
            Ask::SignUp { name, portrait } => {
                let player = players::create(db, now, &name, portrait)?;
                self.token = Some(devices::add(db, now, player, &self.user_agent)?);
            }
            Ask::SignIn(typed) => {
                let player = devices::redeem(db, now, &Proof::read(&typed).or_else(refused)?)?;
                if me.ok() != Some(player) {
                    self.owner.into_iter().try_for_each(|before| devices::remove(db, before))?;
                    self.token = Some(devices::add(db, now, player, &self.user_agent)?);
                }
            }
            Ask::Rename(typed) => players::rename_self(db, now, me?, &typed)?,
            Ask::Portrait(portrait) => players::set_portrait(db, me?, portrait)?,
            Ask::NewCode => return Ok(Some(json!(devices::new_code(db, now, me?)?))),
            Ask::NewPhrase => return Ok(Some(json!(devices::new_phrase(db, self.owner()?)?))),
            Ask::RemoveDevice(device) => devices::sign_out(db, self.owner()?, device)?,
            Ask::Block { player, on } => manners::block(db, me?, player, on)?,
            Ask::Report { player, match_id, reason } => {
                let both = [me?, player];
                let finished =
                    match_id.map(|id| manners::shared_match(db, both, &id)).transpose()?;
                manners::report(
                    db,
                    now,
                    both,
                    reason,
                    finished.flatten().or(self.evidence.take()),
                )?;
            }
            Ask::Delete => players::delete(db, me?)?,
            _ => return refused("This server cannot do that."),
        }
        Ok(None)
    }
}
