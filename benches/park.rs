//! The whole-park matching beside `rmatching`, by density and size; the bound; the scorer; `State`.

mod undo_state;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use park_tour::{Input, Options, Shape, State, bench, bound, generate_with, score, solve_with};
use perfect_matching::{Matcher, SignedGraph};
use std::{cell::LazyCell, time::Duration};

/// `rmatching` may join vertices by paths. With this added to every edge, that never pays.
const PATH_PENALTY: i64 = 10_000;

fn park(size: usize, density: f64) -> Input {
    generate_with(0, &Shape::default().with_size(size).with_density(density))
        .expect("a park with a route")
}

fn ours(graph: &impl SignedGraph) -> i64 {
    let mut matcher = Matcher::new(graph);
    matcher.solve(graph, |_| true);
    std::hint::black_box(matcher.mates());
    matcher.lower_bound()
}

/// The same problem for `rmatching`, checked to have the same optimum.
fn theirs(graph: &impl SignedGraph) -> rmatching::Matching {
    let mut matching = rmatching::Matching::new();
    for vertex in 0..graph.vertex_count() as u32 {
        for (other, weight) in graph.edges(vertex).filter(|edge| edge.0 > vertex) {
            let weight = (weight + PATH_PENALTY) as f64;
            matching.add_edge(vertex as usize, other as usize, weight, &[], 0.1);
        }
    }
    let pairs = matching.decode_to_edges(&vec![1; graph.vertex_count()]);
    let weight = |(a, b): (i64, i64)| {
        graph.edges(a as u32).find(|edge| i64::from(edge.0) == b).expect("an edge").1
    };
    assert_eq!(pairs.into_iter().map(weight).sum::<i64>(), ours(graph));
    matching
}

fn main() {
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100));
    let mut criterion = criterion.measurement_time(Duration::from_secs(1)).configure_from_args();
    // The last figure is the largest park that `rmatching` finishes in seconds.
    for (density, their_limit) in [(0.006, 400), (0.03, 200), (0.2, 100)] {
        let mut group = criterion.benchmark_group(format!("park/matching {density}"));
        group.sampling_mode(SamplingMode::Flat);
        for size in [50, 100, 200, 400, 800] {
            let graph = LazyCell::new(|| bench::port_graph(&park(size, density)));
            group.throughput(Throughput::Elements((size * size) as u64));
            group.bench_function(BenchmarkId::new("ours", size), |b| {
                let graph = &*graph;
                b.iter(|| ours(graph));
            });
            if size <= their_limit {
                let mut prepared = None;
                group.bench_function(BenchmarkId::new("rmatching", size), |b| {
                    let (matching, all) = (
                        prepared.get_or_insert_with(|| theirs(&*graph)),
                        vec![1; graph.vertex_count()],
                    );
                    b.iter(|| matching.decode(&all));
                });
            }
        }
    }
    let input = park(800, 0.006);
    let output = solve_with(&input, &Options::default().effort(200));
    criterion.bench_function("park/bound", |b| b.iter(|| bound(&input)));
    criterion.bench_function("park/score", |b| b.iter(|| score(&input, &output)));
    let mut group = criterion.benchmark_group("park");
    undo_state::bench(&mut group, State::new(&input), output.cells(), State::apply, State::undo);
    group.finish();
    criterion.final_summary();
}
