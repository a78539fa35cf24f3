//! Logs name files and stages, and never a student or a mark.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};

use tracing_subscriber::EnvFilter;
use tracing_subscriber::fmt::format::FmtSpan;

use crate::args::LogFormat;

static IS_JSON: AtomicBool = AtomicBool::new(false);

pub fn is_json() -> bool {
    IS_JSON.load(Ordering::Relaxed)
}

pub fn start(verbosity: u8, format: LogFormat) {
    IS_JSON.store(format == LogFormat::Json, Ordering::Relaxed);
    let level = match verbosity {
        0 if is_json() => "itemwise=warn",
        0 => "off",
        1 => "itemwise=info",
        2 => "itemwise=debug",
        _ => "itemwise=trace",
    };
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| EnvFilter::new(level));
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(std::io::stderr)
        .with_span_events(FmtSpan::CLOSE)
        .with_target(false);
    match format {
        LogFormat::Text => logs.with_ansi(std::io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().init(),
    }
    // A panic's message may quote a cell, so only its place is logged. The job that it ends says
    // the rest.
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(
            place = panic.location().map(tracing::field::display),
            "panic"
        )
    }));
}
