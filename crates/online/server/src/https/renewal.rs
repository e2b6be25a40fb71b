//! Decides when to ask for a certificate, and tells the host how that went.

use std::time::Duration;

use spades_room::duration_in_words;
use tokio::time::{Instant, sleep};

use super::certificate::Certificate;
use super::failure::{Cause, Failure};
use super::folder::Folder;
use super::{Certificates, Https, authority};

const DAY: Duration = Duration::from_hours(24);
/// A timer stops while the machine sleeps, so the date is looked at this often.
const LOOK_TIME: Duration = Duration::from_hours(1);

/// Never ends. `port` is the one that `certificates` are served on.
pub(crate) async fn keep_current(https: &Https, port: u16, certificates: &Certificates) {
    let (folder, domain) = (Folder::of(https), &https.domain);
    match folder.certificate().ok().flatten().map(|pem| Certificate::read(&pem)) {
        Some(Ok(kept)) => {
            tracing::info!(expires = %kept.expiry, "using the kept certificate for {domain}");
            certificates.serve(kept);
        }
        Some(Err(error)) => tracing::warn!(%error, "the kept certificate is damaged"),
        None => {}
    }
    let mut failures = Failures::default();
    loop {
        let current = certificates.current();
        let wait = current.as_ref().map_or(Duration::ZERO, Certificate::time_to_renewal);
        if !wait.is_zero() {
            sleep(wait.min(LOOK_TIME)).await;
            continue;
        }
        match replace(https, &folder, certificates).await {
            Ok(new) => {
                tracing::info!(expires = %new.expiry, "got a certificate for {domain}");
                failures = Failures::default();
                // By a wrong clock, each new certificate could be due at once.
                sleep((new.lifetime / 3).min(2 * DAY)).await;
            }
            Err(failure) => {
                let (wait, is_news) = failures.add(&failure, Instant::now());
                if is_news {
                    let verb = if current.is_some() { "renew the" } else { "get a" };
                    tracing::error!(
                        detail = failure.detail,
                        expires = current.map(|it| it.expiry.to_string()),
                        "cannot {verb} certificate for {domain}. {} The next try is in {}.",
                        failure.advice(https, port),
                        duration_in_words(wait.as_millis() as u64),
                    );
                }
                sleep(wait).await;
            }
        }
    }
}

async fn replace(
    https: &Https,
    folder: &Folder,
    certificates: &Certificates,
) -> Result<Certificate, Failure> {
    let key = folder.account_key().map_err(|error| Failure::new(Cause::CannotKeep, &error))?;
    let pem = authority::obtain(https, key, certificates).await?;
    let new = Certificate::read(&pem).map_err(|error| Failure::new(Cause::Unfinished, &*error))?;
    if let Err(error) = folder.keep_certificate(&pem) {
        let folder = folder.path.display();
        tracing::warn!(%error, "cannot keep the certificate in {folder}; a restart will ask for another");
    }
    certificates.serve(new.clone());
    Ok(new)
}

/// Those since the last certificate.
#[derive(Default)]
struct Failures {
    counted: u32,
    uncounted: u32,
    told: Vec<(Cause, Instant)>,
}

impl Failures {
    /// Gives the wait, and whether to log the failure: each cause is logged once a day.
    fn add(&mut self, failure: &Failure, now: Instant) -> (Duration, bool) {
        let count =
            if failure.cause.is_counted() { &mut self.counted } else { &mut self.uncounted };
        let wait = failure.wait(*count);
        *count += 1;
        self.told.retain(|&(_, at)| now < at + DAY);
        let is_news = self.told.iter().all(|&(cause, _)| cause != failure.cause);
        self.told.extend(is_news.then_some((failure.cause, now)));
        (wait, is_news)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cause_is_logged_once_a_day_and_the_waits_grow() {
        let (mut failures, start) = (Failures::default(), Instant::now());
        let mut add = |cause, after| {
            let (wait, is_news) =
                failures.add(&Failure::new(cause, &std::fmt::Error), start + after);
            (wait.as_secs(), is_news)
        };
        assert_eq!(add(Cause::Unreachable, Duration::ZERO), (1, true));
        assert_eq!(add(Cause::Closed, Duration::ZERO), (120, true));
        assert_eq!(add(Cause::Unreachable, DAY / 2), (4, false));
        assert_eq!(add(Cause::Closed, DAY / 2), (480, false));
        assert_eq!(add(Cause::Closed, DAY), (1920, true));
    }
}
