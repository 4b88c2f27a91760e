//! The model file under damage.

use crc::{CRC_32_ISO_HDLC, Crc};
use hushrec::core::Value;
use hushrec::math::Random;
use hushrec::model::{FORMAT_VERSION, Model, ModelError, Relation, packed_range};
use hushrec::rank::{Query, ReasonKind, Wanted};
use hushrec::rerank::Recommender;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

use crate::contract::{cases, rated_checkerboard, varied};
use crate::support::{act, after, assert_near, bytes, rate, sessions, test, with};

const HEADER: usize = 9;

fn sealed(header: &[u8], body: &[u8]) -> Vec<u8> {
    let file = [header, &compress_to_vec(body, 0)].concat();
    [file.as_slice(), &Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&file).to_le_bytes()].concat()
}

#[test]
fn every_cut_and_every_flipped_bit_is_refused() {
    let file = bytes("auto", &[], &sessions(1, &["a b c", "b c"]));
    for position in 0..file.len() {
        assert!(Model::from_bytes(&file[..position]).is_err());
        for bit in 0..8 {
            let mut altered = file.clone();
            altered[position] ^= 1 << bit;
            assert!(Model::from_bytes(&altered).is_err());
        }
    }
}

#[test]
fn errors_tell_other_files_and_newer_formats_apart() {
    assert_eq!(Model::from_bytes(b"<!doctype html>").unwrap_err(), ModelError::NotAModel);
    assert_eq!(Model::from_bytes(&sealed(b"HUSHREC\0\x63", b"")).unwrap_err(), ModelError::Newer(99));
}

#[test]
fn a_file_of_version_1_is_written_back_in_the_newest_version_and_gives_the_same_list() {
    let old = include_bytes!("../fixtures/model-v1/auto.bin");
    let new = Model::from_bytes(old).unwrap().to_bytes();
    let list = |file: &[u8]| Recommender::new(Model::from_bytes(file).ok()).recommend(&after("p2 p3"));
    assert_eq!((old[HEADER - 1], new[HEADER - 1]), (1, FORMAT_VERSION));
    assert_eq!(list(old), list(&new));
    assert!((0..=HEADER + 4).all(|len| packed_range(len).is_empty() && packed_range(len).end <= len));
}

#[test]
fn a_model_says_whether_the_small_engine_can_read_it() {
    let files: [(&[u8], bool); 5] = [
        (include_bytes!("../fixtures/model-v1/auto.bin"), false),
        (include_bytes!("../fixtures/model-v1/ease.bin"), false),
        (include_bytes!("../fixtures/model-v1/als.bin"), true),
        (include_bytes!("../fixtures/model-v1/baseline-knn.bin"), true),
        (include_bytes!("../fixtures/model-v2/hybrid.bin"), true),
    ];
    assert_eq!(
        files.map(|file| Model::from_bytes(file.0).unwrap().needs_full_engine()),
        files.map(|file| file.1)
    );
}

#[test]
fn a_wrong_body_under_a_right_checksum_never_panics() {
    let data = rated_checkerboard(1, varied);
    let query = with(&[rate("a0", 5.0), rate("a1", 2.0), act("dislike", "b0"), act("view", "c0")]);
    let mut random = Random::new(1);
    let (mut refused, mut opened) = (0, 0);
    for case in cases() {
        let file = case.bytes(&data);
        let body = decompress_to_vec(&file[HEADER..file.len() - 4]).unwrap();
        for _ in 0..200 {
            let mut altered = body.clone();
            for _ in 0..=random.below(3) {
                altered[random.below(body.len())] = random.below(256) as u8;
            }
            let Ok(model) = Model::from_bytes(&sealed(&file[..HEADER], &altered)) else {
                refused += 1;
                continue;
            };
            opened += 1;
            assert!(
                Recommender::new(Some(model))
                    .recommend(&query)
                    .items
                    .iter()
                    .all(|item| item.score.is_finite())
            );
        }
    }
    assert!(refused > 100 && opened > 100, "{refused} refused, {opened} opened");
}

#[test]
fn frozen_files_of_version_1_give_the_same_results() {
    let files: [(&[u8], &str, f32); 12] = [
        (include_bytes!("../fixtures/model-v1/auto.bin"), "p4", 0.8165),
        (include_bytes!("../fixtures/model-v1/ease.bin"), "p1", 0.3454),
        (include_bytes!("../fixtures/model-v1/svd.bin"), "p1", 0.8212),
        (include_bytes!("../fixtures/model-v1/user-knn.bin"), "p1", 21.4613),
        (include_bytes!("../fixtures/model-v1/als.bin"), "p1", 0.4752),
        (include_bytes!("../fixtures/model-v1/svd-plus-plus.bin"), "p5", 2.1887),
        (include_bytes!("../fixtures/model-v1/baseline-knn.bin"), "p4", 0.4460),
        (include_bytes!("../fixtures/model-v1/k-means.bin"), "p4", 0.6190),
        (include_bytes!("../fixtures/model-v1/vae.bin"), "p1", 1.3662),
        (include_bytes!("../fixtures/model-v1/gru4rec.bin"), "p4", 4.5411),
        (include_bytes!("../fixtures/model-v1/glslim.bin"), "p1", 0.4491),
        (include_bytes!("../fixtures/model-v1/fm.bin"), "p1", 3.5028),
    ];
    for (file, id, score) in files {
        let mut recommender = Recommender::new(Some(Model::from_bytes(file).unwrap()));
        let first = recommender.recommend(&with(&[rate("p2", 5.0), rate("p3", 4.0)])).items.remove(0);
        assert_eq!(first.id, id);
        assert_near(first.score, score);
    }
}

#[test]
fn frozen_files_of_version_2_give_the_same_results() {
    let files: [(&[u8], &str, f32); 6] = [
        (include_bytes!("../fixtures/model-v2/hybrid.bin"), "paper-whale", 3.4945),
        (include_bytes!("../fixtures/model-v2/reduction.bin"), "paper-whale", 3.4945),
        (include_bytes!("../fixtures/model-v2/splitting.bin"), "rivers-of-ice", 3.3524),
        (include_bytes!("../fixtures/model-v2/post-filter.bin"), "paper-whale", 3.2636),
        (include_bytes!("../fixtures/model-v2/camf.bin"), "paper-whale", 3.0926),
        (include_bytes!("../fixtures/model-v2/tensor.bin"), "paper-whale", 3.1686),
    ];
    let kids = Value::Map(vec![("company".into(), Value::Text("kids".into()))]);
    let options = Value::Map(vec![("context".into(), kids)]);
    for (file, id, rating) in files {
        let mut recommender = Recommender::new(Some(Model::from_bytes(file).unwrap()));
        let query = with(&[rate("cold-harbour", 5.0)]).with(&options, |_| None).unwrap();
        assert!(recommender.recommend(&query).items[..2].iter().any(|item| item.id == id), "{id}");
        assert_near(recommender.predict(&query, "salt-road").unwrap(), rating);
    }
    let options = Value::Map(vec![("ask".into(), Value::Text("tree".into()))]);
    let mut recommender = Recommender::new(Some(Model::from_bytes(files[0].0).unwrap()));
    assert_eq!(
        recommender.recommend(&Query::default().with(&options, |_| None).unwrap()).items[0].id,
        "paper-whale"
    );
}

#[test]
fn a_frozen_file_of_version_3_gives_the_same_results() {
    let mut recommender =
        Recommender::new(Model::from_bytes(include_bytes!("../fixtures/model-v3/auto.bin")).ok());
    for (relation, id, kind, score) in [
        (None, "binding-1", Relation::Pooled, 0.2168),
        (Some(Wanted::Next), "board-9", Relation::Sequel, 1.0),
    ] {
        let first = recommender.recommend(&Query { relation, ..after("board-8") }).items.remove(0);
        assert_eq!((first.id.as_str(), first.reasons[0].kind), (id, ReasonKind::Related(kind)));
        assert_near(first.score, score);
    }
}
