//! Plain requests to the server on loopback.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use spades_room::account::Ask;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

/// Gives the new player's cookie. Each has an address of their own.
pub(crate) async fn sign_up(port: u16, number: u32) -> Result<String> {
    let ask = Ask::SignUp { name: format!("Player {number}"), portrait: None };
    let header = format!("X-Forwarded-For: {}", Ipv4Addr::from(0x0a00_0000 + number));
    let reply = post(port, "player", &header, &ask).await?;
    let cookie =
        reply.lines().find_map(|line| line.strip_prefix("set-cookie: ")?.split(';').next());
    Ok(cookie.with_context(|| format!("no cookie in {reply}"))?.into())
}

pub(crate) async fn post(
    port: u16,
    to: &str,
    header: &str,
    ask: &impl Serialize,
) -> Result<String> {
    let body = serde_json::to_string(ask)?;
    let request = format!(
        "POST /api/{to} HTTP/1.0\r\nHost: localhost\r\n{header}\r\n\
         Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    exchange(port, &request).await
}

pub(crate) fn body(reply: &str) -> Result<&str> {
    Ok(reply.split_once("\r\n\r\n").context("no reply")?.1)
}

async fn exchange(port: u16, request: &str) -> Result<String> {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).await?;
    stream.write_all(request.as_bytes()).await?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await?;
    ensure!(
        reply.lines().next().is_some_and(|line| line.ends_with(" 200 OK")),
        "the server answered {reply}"
    );
    Ok(reply)
}

pub(crate) async fn get(port: u16, path: &str) -> Result<String> {
    let reply = exchange(port, &format!("GET /{path} HTTP/1.0\r\nHost: localhost\r\n\r\n")).await?;
    Ok(body(&reply)?.into())
}
