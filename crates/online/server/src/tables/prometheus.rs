//! This process's figures, for Prometheus. None of them names a player or a table.

use axum::Router;
use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use super::desk::Desk;
use super::message::Report;

const CONTENT_TYPE: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub(super) async fn serve(listener: TcpListener, desk: Desk) {
    _ = axum::serve(listener, Router::new().route("/metrics", get(answer)).with_state(desk)).await;
}

async fn answer(State(desk): State<Desk>) -> impl IntoResponse {
    let report = if desk.registry().is_some() { desk.report().await } else { None };
    let mut text = String::new();
    encode(&mut text, &figures(&desk, report)).expect("a string takes any text");
    ([(header::CONTENT_TYPE, CONTENT_TYPE)], text)
}

fn figures(desk: &Desk, report: Option<Report>) -> Registry {
    let (mut all, metrics) = (Registry::with_prefix("spades"), &desk.metrics);
    let mut gauge =
        |name, help, value: usize| all.register(name, help, ConstGauge::new(value as i64));
    gauge(
        "healthy",
        "Whether play can be stored",
        report.is_some_and(|it| !it.census.stalled).into(),
    );
    gauge("processes", "Processes with a lease", desk.peers.as_ref().map_or(1, |it| it.count()));
    if let Some(Report { census, searches }) = report {
        gauge("tables", "Tables that this process owns", census.tables);
        gauge("sockets", "Sockets at those tables, or in its queues", census.sockets);
        for (name, help, count) in [
            ("searches", "Searches asked of Hard and Expert bots", searches.asked),
            ("searches_reduced", "Searches given a smaller budget", searches.reduced),
            ("searches_hurried", "Moves that fell due with no search finished", searches.hurried),
        ] {
            all.register(name, help, ConstCounter::new(count));
        }
    }
    for (name, help, counter) in [
        ("requests", "Messages from pages to its tables", &metrics.requests),
        ("matches", "Results stored", &metrics.matches),
        ("commits_failed", "Commits that the database did not take", &metrics.failed_commits),
        ("tables_taken_over", "Tables taken up that had no owner", &metrics.taken_over),
        ("leases_lost", "Times that it lost its lease", &metrics.leases_lost),
        ("peers_unreachable", "Failed connections to other processes", &metrics.unreachable),
    ] {
        all.register(name, help, counter.clone());
    }
    all.register(
        "commit_seconds",
        "The time of each commit of its tables",
        metrics.commits.clone(),
    );
    all
}
