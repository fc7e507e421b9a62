use std::fmt;

use crate::{Release, Rules, Variant};

const SITE: &str = "generals.io";
/// A version of its replays for each set of rules that generals.io has had, from today's back.
const SITE_VERSIONS: [Option<u32>; 3] = [None, Some(14), Some(5)];

/// Rules that have a name, which is the value of a position's `rules` header.
#[derive(Clone, Copy)]
pub(super) enum Preset {
    League(Variant, Release),
    /// At a version of its replays, or as it is today.
    Site(Option<u32>),
}

impl Preset {
    /// The one for `seat_count` seats that plays as `rules` do.
    pub(super) fn of(rules: &Rules, seat_count: usize) -> Option<Self> {
        let variants =
            [Variant::Competition, Variant::Castles, Variant::TwoVsTwo].into_iter().chain(Variant::ffa(seat_count));
        let league = variants.map(|variant| Self::League(variant, rules.release));
        let mut presets = league.chain(SITE_VERSIONS.map(Self::Site));
        presets.find(|preset| preset.rules(seat_count).is_some_and(|named| named.play_as(rules)))
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        match name.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            [SITE] => Some(Self::Site(None)),
            [SITE, version] => Some(Self::Site(Some(version.parse().ok()?))),
            [variant] => Some(Self::League(variant.parse().ok()?, Release::default())),
            [variant, release] => Some(Self::League(variant.parse().ok()?, release.parse().ok()?)),
            _ => None,
        }
    }

    /// The rules, if there are any for `seat_count` seats.
    pub(super) fn rules(self, seat_count: usize) -> Option<Rules> {
        match self {
            Self::League(variant, release) => (variant.seat_count() == seat_count).then(|| variant.rules(release)),
            Self::Site(None) => Some(Rules::generals_io()),
            Self::Site(Some(version)) => Rules::generals_io_at(version),
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::League(variant, release) => write!(f, "{variant} {release}"),
            Self::Site(None) => f.write_str(SITE),
            Self::Site(Some(version)) => write!(f, "{SITE} {version}"),
        }
    }
}
