//! Signals.

use std::ffi::c_int;
use std::{io, mem, ptr};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::flag;

use super::FLAGS;

pub(super) fn register() -> io::Result<()> {
    flag::register_conditional_default(SIGINT, FLAGS.is_raised.clone())?;
    catch(SIGINT)?;
    catch(SIGTERM)?;
    // `nohup` asks for the program to outlive its terminal.
    if !is_ignored(SIGHUP) {
        catch(SIGHUP)?;
    }
    Ok(())
}

fn catch(signal: c_int) -> io::Result<()> {
    flag::register_conditional_default(signal, FLAGS.is_idle.clone())?;
    flag::register(signal, FLAGS.is_raised.clone())?;
    Ok(())
}

fn is_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills in the
    // present one.
    unsafe {
        let mut present: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &raw mut present);
        present.sa_sigaction == libc::SIG_IGN
    }
}
