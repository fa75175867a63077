//! What follows the `#` of a web address.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::error::ErrorKind;
use crate::files::fragment::{Destination, Fragment};
use crate::files::packet::{Files, PackedFile};
use crate::files::upload;
use crate::math::random::Seed;

fn carrying(json: &[u8]) -> String {
    format!("data={}", URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json, 1)))
}

fn file_of(fragment: &str) -> PackedFile {
    let Destination::Packed(file) = Fragment::parse(fragment).unwrap().destination else { panic!() };
    file
}

#[test]
fn a_link_of_format_1_opens() {
    // Made with Python's zlib and base64.
    let file = file_of(
        "data=eJyrVkrLL8pNLFGyUjDUUVDKL0jNAzKVEvVK8nNzlIAiJakVJcVAoWqYGFC2JLMkJ1XBVkHdOTEtptTAINVSXakWqDYpMy-xKDMVojxJryAvHaRav9zRVqm2FgCiIh-T",
    );
    assert_eq!((file.name(), file.bytes()), ("a.toml", "title = 'Café'".as_bytes()));
    assert_eq!(*file.files()["b.png"], [255, 0]);
}

#[test]
fn a_name_may_come_as_mail_and_people_write_it() {
    for text in ["One-Arrow-To-A-Flock/4", "/one-arrow-to-a-flock/4/", "one-arrow-\n to-a-flock/4)."] {
        let expected = Fragment { destination: Destination::Bundled("one-arrow-to-a-flock"), page: Some(4) };
        assert_eq!(Fragment::parse(text).unwrap(), expected);
    }
}

#[test]
fn any_files_come_back_byte_for_byte_and_any_damage_is_noticed() {
    let mut rng = Seed(1).rng();
    for _ in 0..200 {
        let mut files = Files::new();
        for name in ["a.toml", "</script>", "é/ü #.png"] {
            let most = rng.pick(&[128.0, 256.0]);
            let length = rng.between(0.0, 50.0) as usize;
            files.insert(name.into(), (0..length).map(|_| rng.between(0.0, most) as u8).collect());
        }
        let destination = Destination::Packed(PackedFile::among(files.clone(), "a.toml").unwrap());
        let text = Fragment { destination, page: None }.to_string();
        assert_eq!(*file_of(&text).files(), files);

        let mut damaged = text.clone();
        damaged.remove(rng.between(5.0, text.len() as f32) as usize);
        assert!(Fragment::parse(&damaged).is_err(), "{damaged}");
    }
}

#[test]
fn a_link_has_the_limits_of_a_file() {
    let kind_of = |json: &[u8]| Fragment::parse(&carrying(json)).unwrap_err().kind();
    assert_eq!(kind_of(&vec![b' '; 101 << 20]), ErrorKind::OverLimit);
    assert_eq!(kind_of(br#"{"format": 2, "other": []}"#), ErrorKind::UnknownFormat);
    assert_eq!(kind_of(br#"{"format": 1, "open": "absent.toml"}"#), ErrorKind::Syntax);

    let refusal = |scene: &str| {
        upload::checked(&PackedFile::alone("a.toml", scene.as_bytes())).unwrap_err().to_string()
    };
    assert!(refusal(&"#".repeat(17 << 20)).contains("over the limit of 16 MB"));
    assert!(refusal("[[group]]\ncount = 2000000").contains("use 0 to 1000000"));
}

#[test]
fn a_packed_scene_cannot_reach_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("push.rhai");
    std::fs::write(&script, "fn steer(me, world) { vec(1.0, 0.0) }").unwrap();
    let scene = format!("[[group]]\n[[group.behaviour]]\nkind = 'script'\nfile = '{}'", script.display());
    let error = upload::checked(&PackedFile::alone("a.toml", scene.as_bytes())).unwrap_err();
    assert!(error.to_string().contains("did not come with it"), "{error}");
}
