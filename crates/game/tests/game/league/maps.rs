use generals_game::{Release, Variant};
use generals_map::{Board, Distances, Grids, Seat, Teams, Terrain, Tile, TileSet};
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

type Measure = fn(&Board) -> u32;

const MEASURES: [(&str, Measure); 10] = [
    ("height", |board| board.size().height() as u32),
    ("width", |board| board.size().width() as u32),
    ("mountains", |board| tiles(board, Terrain::Mountain).len() as u32),
    ("obstacles per 1,000 tiles", |board| {
        ((tiles(board, Terrain::Mountain) | tiles(board, Terrain::Castle)).len() * 1000 / board.size().area()) as u32
    }),
    ("castles", |board| tiles(board, Terrain::Castle).len() as u32),
    ("army in castles", |board| tiles(board, Terrain::Castle).iter().map(|castle| board.army(castle) as u32).sum()),
    ("walk between the nearest generals", |board| least_gap(board, |one, other| board.distances_from([one]).to(other))),
    ("line between the nearest generals", |board| least_gap(board, |one, other| Some(one.manhattan(other)))),
    ("walk from a general to a castle", |board| {
        let steps = board.distances_from(&tiles(board, Terrain::Castle));
        tiles(board, Terrain::General).iter().filter_map(|general| steps.to(general)).max().unwrap_or(0)
    }),
    ("room of the first seat", |board| {
        Distances::within(board.size(), board.general(Seat::A), &board.passable(), 7).reached().len() as u32
    }),
];

fn tiles(board: &Board, terrain: Terrain) -> TileSet {
    board.tiles_where(|cell| cell.terrain() == terrain)
}

fn least_gap(board: &Board, gap: impl Fn(Tile, Tile) -> Option<u32>) -> u32 {
    let generals = tiles(board, Terrain::General);
    let pairs = generals.iter().flat_map(|one| generals.iter().map(move |other| (one, other)));
    pairs.filter(|(one, other)| one < other).map(|(one, other)| gap(one, other).unwrap()).min().unwrap()
}

/// The two-sample Kolmogorov–Smirnov statistic, scaled so that its critical values do not depend on the samples' sizes.
fn kolmogorov_smirnov(one: &[u32], other: &[u32]) -> f64 {
    let share =
        |sample: &[u32], most: u32| sample.iter().filter(|&&value| value <= most).count() as f64 / sample.len() as f64;
    let gap = one.iter().chain(other).map(|&value| (share(one, value) - share(other, value)).abs()).fold(0.0, f64::max);
    gap * ((one.len() * other.len()) as f64 / (one.len() + other.len()) as f64).sqrt()
}

#[test]
#[ignore = "needs GENERALS_DATA"]
fn release_0_3_matches_the_recorded_distributions() {
    // A right generator passes one comparison 999 times in 1,000, and so all thirty 97 times in 100.
    const CRITICAL: f64 = 1.95;
    for name in ["competition", "castles", "ffa"] {
        let variant: Variant = name.parse().unwrap();
        let recorded: Vec<Board> =
            records(&format!("league/0.3/maps/{name}.jsonl.gz")).iter().map(Map::board).collect();
        let generated: Vec<Board> = (0..2000).map(|seed| variant.generate(Release::V0_3, seed)).collect();
        for (what, measure) in MEASURES {
            let [recorded, generated] =
                [&recorded, &generated].map(|maps| maps.iter().map(measure).collect::<Vec<_>>());
            let statistic = kolmogorov_smirnov(&recorded, &generated);
            println!("{name}, {what}: {statistic:.2}");
            assert!(statistic < CRITICAL, "{name}, {what}: {statistic:.2}");
        }
    }
}
