//! Which accent a key stands for, in the present layout.

use x11rb::connection::RequestConnection;
use x11rb::errors::ReplyError;
use x11rb::protocol::xkb::{self, GetMapReply, MapPart};
use x11rb::protocol::xproto::{KeyPressEvent, Keysym};
use x11rb::rust_connection::RustConnection;

use crate::app::platform::desktop::accents::Accent;

/// The keysym `dead_grave`. The others follow it, in the order of [`ACCENTS`].
const FIRST_DEAD_KEY: Keysym = 0xfe50;
/// Each combining mark, and what its key types before a space.
const ACCENTS: [(char, char); 13] = [
    ('\u{300}', '`'),
    ('\u{301}', '\''),
    ('\u{302}', '^'),
    ('\u{303}', '~'),
    ('\u{304}', '¯'),
    ('\u{306}', '˘'),
    ('\u{307}', '˙'),
    ('\u{308}', '"'),
    ('\u{30a}', '°'),
    ('\u{30b}', '˝'),
    ('\u{30c}', 'ˇ'),
    ('\u{327}', '¸'),
    ('\u{328}', '˛'),
];
/// Which of a keyboard's four layouts is in use is in two bits of an event's state, from this one up.
const LAYOUT_BIT: u16 = 13;

pub fn accent_of(server: &RustConnection, press: &KeyPressEvent) -> Result<Option<Accent>, ReplyError> {
    // Asked for each time, since the layout can change at any moment.
    let request = xkb::GetMapRequest {
        device_spec: xkb::ID::USE_CORE_KBD.into(),
        full: MapPart::KEY_TYPES | MapPart::KEY_SYMS,
        ..Default::default()
    };
    let keymap = server.send_trait_request_with_reply(request)?.reply()?;
    let index = keysym_of(&keymap, press).and_then(|keysym| keysym.checked_sub(FIRST_DEAD_KEY));
    let accent = index.and_then(|index| ACCENTS.get(index as usize));
    Ok(accent.map(|&(mark, alone)| Accent { mark, alone }))
}

/// A key has a row of symbols for each layout, and the modifiers choose a level in that row.
fn keysym_of(keymap: &GetMapReply, press: &KeyPressEvent) -> Option<Keysym> {
    let state = u16::from(press.state);
    let key =
        keymap.map.syms_rtrn.as_ref()?.get(usize::from(press.detail.checked_sub(keymap.first_key_sym)?))?;
    let layout_count = usize::from(key.group_info & 0x0f);
    let layout = usize::from((state >> LAYOUT_BIT) & 0b11).checked_rem(layout_count)?;
    let levels = keymap.map.types_rtrn.as_ref()?.get(usize::from(key.kt_index[layout]))?;

    let modifiers = state & u16::from(levels.mods_mask);
    let level = match levels.map.iter().find(|entry| entry.active && u16::from(entry.mods_mask) == modifiers)
    {
        Some(entry) => usize::from(entry.level),
        None => 0,
    };
    key.syms.get(layout * usize::from(key.width) + level).copied()
}
