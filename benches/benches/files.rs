//! Reading a file of maps line by line, plain and gzipped.

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use generals_files::{Lines, json_line, write};
use generals_game::{Release, Variant};
use generals_map::Grids;

const MAPS: u64 = 200;

fn lines(criterion: &mut Criterion) {
    let line = |seed| json_line(&Grids::from(&Variant::Competition.generate(Release::V0_7, seed)));
    let text: Vec<u8> = (0..MAPS).flat_map(|seed| line(seed).expect("grids are JSON")).collect();
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let mut group = criterion.benchmark_group("files");
    group.throughput(Throughput::Bytes(text.len() as u64));
    for (name, file) in [("plain", "maps.jsonl"), ("gzipped", "maps.jsonl.gz")] {
        let path = folder.path().join(file);
        write(&path, &text).expect("the folder is new");
        group.bench_function(format!("lines/{name}"), |bencher| bencher.iter(|| Lines::open(&path).map(Lines::count)));
    }
}

criterion_group!(benches, lines);
criterion_main!(benches);
