//! Why there is no certificate, what to do about it, and when to try again.

use std::error::Error;
use std::iter::successors;
use std::time::Duration;

use instant_acme::Problem;

use super::{Https, folder::Folder};

const HOUR: Duration = Duration::from_hours(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    CannotKeep,
    NoRoots,
    Unreachable,
    NoAddress,
    Closed,
    Elsewhere,
    Forbidden,
    BadContact,
    RateLimited,
    Refused,
    Unfinished,
}

impl Cause {
    /// Whether the authority may count such an attempt against its limits.
    pub(super) fn is_counted(self) -> bool {
        !matches!(self, Cause::CannotKeep | Cause::NoRoots | Cause::Unreachable)
    }

    fn of(problem: &Problem) -> Cause {
        let kind = problem.r#type.as_deref().unwrap_or_default();
        let detail = problem.detail.as_deref().unwrap_or_default().to_lowercase();
        // Not every authority gives a failed lookup or connection its own type.
        match kind.trim_start_matches("urn:ietf:params:acme:error:") {
            "rateLimited" => Cause::RateLimited,
            "dns" => Cause::NoAddress,
            _ if detail.contains("could not resolve") => Cause::NoAddress,
            "connection" => Cause::Closed,
            _ if detail.contains("failed to connect") => Cause::Closed,
            "tls" | "incorrectResponse" => Cause::Elsewhere,
            "unauthorized" if !detail.contains("account") => Cause::Elsewhere,
            "caa" | "rejectedIdentifier" => Cause::Forbidden,
            "invalidContact" | "unsupportedContact" | "invalidEmail" => Cause::BadContact,
            "serverInternal" | "badNonce" => Cause::Unfinished,
            _ => Cause::Refused,
        }
    }
}

#[derive(Debug)]
pub(super) struct Failure {
    pub(super) cause: Cause,
    /// In the words of the authority or the system.
    pub(super) detail: String,
    /// The wait that the authority asked for.
    pub(super) retry_after: Duration,
}

impl Failure {
    pub(super) fn new(cause: Cause, error: &dyn Error) -> Failure {
        let chain = successors(Some(error), |&error| error.source()).map(ToString::to_string);
        Failure { cause, detail: Vec::from_iter(chain).join(": "), retry_after: Duration::ZERO }
    }

    /// `otherwise` is the cause if the authority gave none.
    pub(super) fn of_authority(error: instant_acme::Error, otherwise: Cause) -> Failure {
        match &error {
            instant_acme::Error::Api(problem) => Failure::new(Cause::of(problem), &error),
            _ => Failure::new(otherwise, &error),
        }
    }

    /// Let's Encrypt allows five failed checks of a name in an hour. These waits make four in the
    /// first hour, which leaves one for a restart.
    pub(super) fn wait(&self, earlier_failures: u32) -> Duration {
        let growing = |first: Duration| first.saturating_mul(4u32.saturating_pow(earlier_failures));
        let own = match self.cause {
            Cause::RateLimited => HOUR,
            cause if cause.is_counted() => growing(Duration::from_mins(2)).min(HOUR),
            _ => growing(Duration::from_secs(1)).min(Duration::from_mins(5)),
        };
        own.max(self.retry_after.min(Duration::from_hours(7 * 24)))
    }

    /// `port` is the one that the server listens on.
    pub(super) fn advice(&self, https: &Https, port: u16) -> String {
        let Https { domain, directory, .. } = https;
        let records = format!("the A and AAAA records of {domain}");
        match self.cause {
            Cause::CannotKeep => format!(
                "Its keys cannot be kept in {}. Let this user write there, or name another folder \
                 with --data.",
                Folder::of(https).path.display()
            ),
            Cause::NoRoots => "This machine has no root certificates. Install the ca-certificates \
                 package, or name a file of them in SSL_CERT_FILE."
                .into(),
            Cause::Unreachable => format!(
                "The authority at {directory} cannot be reached. Check that address, and this \
                 machine's connection and clock. For a private authority, name its root in \
                 SSL_CERT_FILE."
            ),
            Cause::NoAddress => format!(
                "The name points nowhere. Where you manage its DNS, give {domain} an A record with \
                 this machine's public address. A new record can take a while to be seen."
            ),
            Cause::Closed => format!(
                "The authority could not connect to port 443. Open that port in the firewall and \
                 the router, so that it leads to port {port} here, and check that {records} are \
                 this machine's public addresses."
            ),
            Cause::Elsewhere => format!(
                "Another server answers for the name. Point {records} at this machine. If a proxy \
                 or a CDN is meant to be in front, use --public-url in place of --domain."
            ),
            Cause::Forbidden => "The authority may not issue for this name. Check its spelling, \
                 and that any CAA record allows this authority."
                .into(),
            Cause::BadContact => {
                "The authority refuses the e-mail address. Correct --acme-email, or leave it out."
                    .into()
            }
            Cause::RateLimited => "The authority's rate limit has been reached. Leave the server \
                 running: restarting does not shorten the wait. Keep the data folder between runs, \
                 so that its certificate is used again."
                .into(),
            Cause::Refused => {
                "The authority refused. Mend what it names, or choose another with --acme-directory."
                    .into()
            }
            Cause::Unfinished => "The authority did not finish the order. Leave the server \
                 running, and if this lasts, look at the authority's status page."
                .into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(kind: &str) -> Failure {
        let problem = serde_json::json!({ "type": format!("urn:ietf:params:acme:error:{kind}") });
        let problem: Problem = serde_json::from_value(problem).unwrap();
        Failure::of_authority(problem.into(), Cause::Unfinished)
    }

    #[test]
    fn the_standard_types_of_problem_have_their_causes() {
        for (kind, cause) in [
            ("dns", Cause::NoAddress),
            ("connection", Cause::Closed),
            ("tls", Cause::Elsewhere),
            ("unauthorized", Cause::Elsewhere),
            ("caa", Cause::Forbidden),
            ("invalidContact", Cause::BadContact),
            ("rateLimited", Cause::RateLimited),
            ("externalAccountRequired", Cause::Refused),
        ] {
            assert_eq!(failure(kind).cause, cause, "{kind}");
        }
    }

    #[test]
    fn a_failed_check_is_made_four_times_in_the_first_hour_and_then_hourly() {
        let minutes = [0, 1, 2, 3, u32::MAX].map(|n| failure("dns").wait(n).as_secs() / 60);
        assert_eq!(minutes, [2, 8, 32, 60, 60]);
    }

    #[test]
    fn a_rate_limit_is_waited_out_for_an_hour_or_as_long_as_asked() {
        let wait = |retry_after| Failure { retry_after, ..failure("rateLimited") }.wait(0);
        assert_eq!([Duration::ZERO, 30 * HOUR].map(wait), [HOUR, 30 * HOUR]);
    }
}
