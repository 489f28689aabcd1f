//! Turning Ctrl-C and its like into a flag, so that a command can keep what it has done.

use crate::console::Status;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Some programs, such as `timeout`, send one signal twice. A repeat this soon is not a second Ctrl-C.
const ECHO: Duration = Duration::from_millis(200);

/// A flag that the first Ctrl-C sets. The second ends the process.
pub(crate) fn catch_ctrl_c() -> Arc<AtomicBool> {
    let flag = Arc::new(AtomicBool::new(false));
    let (pressed, mut first) = (flag.clone(), None);
    // This fails if the signal is ignored, as for a background job, and then leaves it so.
    let _ = ctrlc::try_set_handler(move || {
        pressed.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(Status::Interrupted as i32);
        }
    });
    flag
}

/// The same, but a request to terminate or a hang-up also sets it, unless that is ignored, as by `nohup`.
pub(crate) fn catch_termination() -> std::io::Result<Arc<AtomicBool>> {
    let flag = catch_ctrl_c();
    #[cfg(unix)]
    for signal in [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)) {
        signal_hook::flag::register(signal, flag.clone())?;
    }
    Ok(flag)
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`. Without a new action, the call only writes the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
