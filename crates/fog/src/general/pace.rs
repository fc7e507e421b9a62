//! How far from its general a seat has got, from its land count alone.

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    pub(super) land: u32,
    /// The last turn on which it held its general alone. All its land has grown from there since.
    pub(super) alone_at: Option<u32>,
    /// Whether the scoreboard was watched on the turn that it took a second tile.
    pub(super) saw_launch: bool,
    /// The captures that it has just made in a row.
    pub(super) run: u32,
    /// The turns without a capture before that run, or since it ended.
    pause: u32,
    /// How deep the latest run has got, if its army walked out from the general over old land during the pause.
    pub(super) stride: u32,
    /// The deepest stride so far.
    pub(super) depth: u32,
}

impl Pace {
    pub(super) fn update(&mut self, turn: u32, elapsed: Option<u32>, land: u32) {
        let gain = land.saturating_sub(std::mem::replace(&mut self.land, land));
        if land == 1 {
            self.alone_at = Some(turn);
        } else if self.alone_at.is_some_and(|alone| turn - alone == 1) {
            self.saw_launch = true;
        }
        match elapsed {
            Some(0) => {}
            Some(1) if gain == 0 => {
                self.pause = if std::mem::take(&mut self.run) > 0 { 1 } else { self.pause + 1 };
            }
            Some(1) => {
                self.stride = 1 + if self.run == 0 { self.pause.min(self.depth) } else { self.stride };
                self.run += 1;
                self.depth = self.depth.max(self.stride);
            }
            _ => {
                (self.run, self.pause) = (0, 0);
                self.depth = self.depth.max((2.5 * (land.saturating_sub(1) as f32).sqrt()) as u32);
            }
        }
    }
}
