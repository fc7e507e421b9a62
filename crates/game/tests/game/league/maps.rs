use generals_game::{Release, Variant};
use generals_map::{Board, Grids, Seat, Teams};
use generals_testkit::data::records;
use serde::Deserialize;

#[derive(Deserialize)]
struct Map {
    seed: u64,
    #[serde(flatten)]
    grids: Grids,
}

impl Map {
    fn board(&self) -> Board {
        self.grids.to_board(Teams::solo(self.grids.seat_count()).unwrap(), Seat::A).unwrap()
    }
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn release_0_7_reproduces_every_map_from_its_seed() {
    for file in ["competition", "castles", "ffa", "ffa-8", "ffa-other"] {
        for map in records::<Map>(&format!("league/0.7/maps/{file}.jsonl.gz")) {
            let variant = Variant::ffa(map.grids.seat_count()).unwrap_or_else(|| file.parse().unwrap());
            assert_eq!(variant.generate(Release::V0_7, map.seed), map.board(), "seed {}", map.seed);
        }
    }
}
