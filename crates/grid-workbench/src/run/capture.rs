//! Draining a solver's pipe without ever blocking it, or filling memory.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};

/// The first and the last bytes of a stream.
struct Ends {
    head: Vec<u8>,
    head_limit: usize,
    tail: VecDeque<u8>,
    tail_limit: usize,
    skipped: usize,
}

#[derive(Clone)]
struct Shared(Arc<Mutex<Ends>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Ends> {
        self.0.lock().expect("copying bytes does not panic")
    }
}

impl Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut ends = self.lock();
        let (head, tail) = bytes.split_at(bytes.len().min(ends.head_limit - ends.head.len()));
        ends.head.extend(head);
        ends.tail.extend(tail);
        let excess = ends.tail.len().saturating_sub(ends.tail_limit);
        ends.tail.drain(..excess);
        ends.skipped += excess;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Capture {
    ends: Shared,
    reader: JoinHandle<io::Result<u64>>,
}

impl Capture {
    /// Reads `pipe` on a thread of its own, and keeps this many bytes of each end.
    pub fn start(
        mut pipe: impl Read + Send + 'static,
        head_limit: usize,
        tail_limit: usize,
    ) -> Capture {
        let ends =
            Ends { head: Vec::new(), head_limit, tail: VecDeque::new(), tail_limit, skipped: 0 };
        let ends = Shared(Arc::new(Mutex::new(ends)));
        let mut sink = ends.clone();
        Capture { ends, reader: thread::spawn(move || io::copy(&mut pipe, &mut sink)) }
    }

    pub fn has_overflowed(&self) -> bool {
        self.ends.lock().skipped > 0
    }

    pub fn is_closed(&self) -> bool {
        self.reader.is_finished()
    }

    /// What has been kept so far, with a line where bytes were left out.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut ends = self.ends.lock();
        let mut bytes = std::mem::take(&mut ends.head);
        if ends.skipped > 0 {
            bytes.extend(format!("\n[{} bytes left out]\n", ends.skipped).bytes());
        }
        bytes.extend(&ends.tail);
        bytes
    }
}
