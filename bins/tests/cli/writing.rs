//! `-o FILE`, which loses neither the answer nor what was there.

use crate::{TestDir, feed, last_number};

#[test]
fn an_answer_can_replace_its_start_but_not_its_input() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen mountain --seed 1 --size 10"));
    let first = dir.run("mountain in --effort 0 -o a.txt");
    assert_eq!(
        (first.stdout.as_str(), dir.read("a.txt")),
        ("", dir.ok("mountain in --effort 0 -o -"))
    );
    let second = dir.run("gridlab solve mountain in --effort 20 --start a.txt -o a.txt");
    assert!(last_number(&second.stderr) > last_number(&first.stderr));
    assert!(second.stderr.ends_with(&dir.ok("gridlab score mountain in a.txt")));
    // With this limit, a refusal that came only after solving would never come.
    dir.refuses("mountain in --time-limit 9999 -o ./in", "also being read");
    dir.refuses("mountain in --time-limit 9999 -o absent/a.txt", "absent/a.txt: ");
    dir.refuses("mountain in --time-limit 9999 -o .", ".: ");
    assert_eq!(std::fs::read_dir(dir.path("")).unwrap().count(), 2);
}

#[test]
fn a_failed_write_keeps_both_answers_and_links_and_devices_stay_what_they_are() {
    let dir = TestDir::new();
    dir.write("in", dir.ok("gridlab gen mountain --seed 1 --size 10"));
    dir.write("a.txt", "old");
    let mut limited = dir.command("sh -c");
    limited.arg(r#"trap '' XFSZ; ulimit -f 1; exec "$0" in --effort 0 -o a.txt"#);
    let failed = feed(limited.arg(dir.command("mountain").get_program()), b"");
    assert_eq!((failed.status, failed.stdout), (2, dir.ok("mountain in --effort 0")));
    assert_eq!(dir.read("a.txt"), "old");
    std::os::unix::fs::symlink("a.txt", dir.path("link")).unwrap();
    dir.ok("mountain in --effort 0 -o link");
    assert_eq!(dir.read("a.txt"), dir.ok("mountain in --effort 0 -o /dev/stdout"));
    let shell = |script| {
        feed(dir.command("sh -c").arg(script).arg(dir.command("mountain").get_program()), b"")
    };
    assert!(shell(r#""$0" --effort 0 -o in < in"#).stderr.contains("also being read"));
    let piped =
        shell(r#"mkfifo i o; cat in > i & cat o & timeout 60 "$0" i --effort 0 -o o; wait"#);
    assert_eq!(piped.stdout, dir.read("a.txt"));
}

/// A folder whose mountain `in` has the answer `1 1`.
fn one_block() -> TestDir {
    let dir = TestDir::new();
    dir.write("in", "1");
    dir
}

#[test]
fn a_stream_keeps_what_comes_before_and_after_the_answer() {
    let dir = one_block();
    for script in [
        "echo a > log; mountain in -o /dev/stdout >> log; echo z >> log",
        "{ echo a; mountain in -o /dev/stdout; echo z; } > log",
        "echo a > log; mountain in -o /dev/fd/3 3>> log; echo z >> log",
        "echo a > log; ln -s /dev/fd/3 link; mountain in -o link 3>> log; echo z >> log",
    ] {
        dir.run_after("true", script);
        assert_eq!(dir.read("log"), "a\n1 1\nz\n", "{script}");
    }
}

#[test]
fn a_dangling_link_is_followed_and_a_loop_is_refused() {
    let dir = one_block();
    dir.run_after(
        "mkdir sub",
        "ln -s second sub/first; ln -s ../answer sub/second; ln -s loop loop",
    );
    dir.ok("mountain in -o sub/first");
    assert!(dir.path("sub/first").is_symlink() && dir.read("answer") == "1 1\n");
    dir.refuses("mountain in -o loop", "loop: ");
}

#[cfg(target_os = "linux")]
#[test]
fn a_writable_file_is_written_in_a_folder_that_forbids_replacing_it() {
    let is_root = TestDir::new().ok("id -u") == "0\n";
    // Only root can give files away, and it must then give up its own privileges.
    let settings = ["chmod 555 shared", "chmod 1777 shared; chown -R 12345 shared"];
    let plain_user = if is_root { "setpriv --bounding-set -all" } else { "" };
    for setting in &settings[..1 + usize::from(is_root)] {
        let dir = one_block();
        ["shared/open", "shared/closed"].iter().for_each(|name| dir.write(name, "an old answer"));
        dir.run_after("chmod 666 shared/open; chmod 444 shared/closed", setting);
        let status =
            |name| dir.run_after("true", &format!("{plain_user} mountain in -o {name}")).status;
        assert_eq!(["shared/open", "shared/closed"].map(status), [0, 2], "{setting}");
        assert_eq!(
            [dir.read("shared/open"), dir.read("shared/closed")],
            ["1 1\n", "an old answer"]
        );
        assert_eq!(std::fs::read_dir(dir.path("shared")).unwrap().count(), 2);
        dir.ok("chmod 755 shared");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_that_has_not_reached_the_disk_replaces_nothing() {
    let dir = one_block();
    dir.write("answer", "old");
    dir.write("failing.rs", "#[no_mangle] extern \"C\" fn fdatasync(_: i32) -> i32 { -1 }");
    dir.ok("rustc --crate-type cdylib failing.rs");
    let ran = dir.run_after("true", "LD_PRELOAD=./libfailing.so mountain in -o answer");
    assert_eq!((ran.status, &*ran.stdout, &*dir.read("answer")), (2, "1 1\n", "old"));
}
