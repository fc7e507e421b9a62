//! The public names of the first release that none of its own tests, examples and programs use.

#![allow(unused_imports)]

use generals_arena::report::{Habits, Loss};
use generals_arena::stats::SprtError;
use generals_arena::{Entrant, FaultTotal, Frames, ShardError, Thinking};
use generals_combat::{Interception, Quarry, Race, Strike, Veto};
use generals_expand::{Island, Pick};
use generals_fog::{Opponent, Posterior, SeenMove};
use generals_game::{Arrows, FfaSeats, NameError, ParamTable, Phase};
use generals_gather::{GatherNode, UnknownAlgorithm};
use generals_map::{BoardError, PositionFault, Tiles};
use generals_softmax::message::{GameResult, Mail, MessageError, Rating};
use generals_softmax::stdio::ReplyError;
use generals_sparring::UnknownStyle;
use generals_strategy::{Timings, UnknownPlanner};
use generals_topology::{InterceptTurns, Pathways};

fn main() {
    _ = (generals_arena::Shard::WHOLE, generals_arena::Replay::is_from_league, generals_arena::Ending::is_loss);
    _ = (generals_arena::Player::sees_through_fog, ParamTable::with_retired);
    _ = (Opponent::hidden_land, Posterior::expected_walk, Pathways::from_start, Pathways::from_end);
    _ = Timings::is_gathering;

    _ = |it: generals_arena::Settings| it.deadline_ms;
    _ = |it: Entrant| it.fog_off;
    _ = |it: Thinking| it.nanos;
    _ = |it: Interception| it.recapture_turns;
    _ = |it: Quarry<'_>| it.fog_army;
    _ = |it: Strike| it.seen_after;
    _ = |it: generals_io::server::Settings| it.chat_limit;
    _ = |it: generals_io::socket::Event| it.reply_id;
}
