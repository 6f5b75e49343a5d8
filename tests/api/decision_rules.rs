//! Each rule of choice against its definition, in whole numbers.

use serde_json::{Value, json};

use crate::support::{Client, Random, assert_says, items, with};

const SOLVE: &str = "/v1/decisions/solve";

fn random_table(random: &mut Random, side: usize, spread: usize) -> Vec<Vec<i64>> {
    let (rows, columns) = (1 + random.below(side), 1 + random.below(side));
    let mut payoff = || random.below(2 * spread + 1) as i64 - spread as i64;
    (0..rows).map(|_| (0..columns).map(|_| payoff()).collect()).collect()
}

fn highest<T: Ord>(figures: &[T]) -> Vec<usize> {
    (0..figures.len()).filter(|&row| Some(&figures[row]) == figures.iter().max()).collect()
}

#[tokio::test]
async fn each_rule_picks_what_its_definition_does() {
    let (client, mut random) = (Client::new(), Random(5));
    for _ in 0..300 {
        // Tenths, whose sums are rounded, must tie just as whole numbers do.
        let (gains, unit) = (random_table(&mut random, 6, 4), random.pick(&[1.0, 10.0]));
        let (kind, sign) = random.pick(&[("gain", 1.0), ("loss", -1.0)]);
        let (tenths, states) = (random.below(11) as i64, gains[0].len());
        let payoffs: Vec<Vec<_>> = gains
            .iter()
            .map(|row| row.iter().map(|&gain| sign * gain as f64 / unit).collect())
            .collect();
        let request = json!({"payoffs": payoffs, "kind": kind, "optimism": tenths as f64 / 10.0});
        let solved = client.post(SOLVE, request.clone()).await.ok();

        let worst = |row: &[i64]| *row.iter().min().unwrap();
        let best = |row: &[i64]| *row.iter().max().unwrap();
        let regret =
            |row: &[i64], at: usize| gains.iter().map(|it| it[at] - row[at]).max().unwrap();
        let check = |rule: &str, scale: f64, figure: &dyn Fn(&[i64]) -> i64| {
            let figures: Vec<_> = gains.iter().map(|row| figure(row)).collect();
            let value = best(&figures) as f64 / scale / unit;
            assert_eq!(solved[rule]["options"], json!(highest(&figures)), "{rule} {request}");
            assert!(
                (solved[rule]["value"].as_f64().unwrap() - value).abs() < 1e-12,
                "{rule} {request}"
            );
        };
        check("maximin", sign, &worst);
        check("maximax", sign, &best);
        check("laplace", sign * states as f64, &|row| row.iter().sum());
        check("hurwicz", sign * 10.0, &|row| tenths * best(row) + (10 - tenths) * worst(row));
        check("minimax_regret", -1.0, &|row| -(0..states).map(|at| regret(row, at)).max().unwrap());
    }
}

#[tokio::test]
async fn figures_are_free_of_rounding_error() {
    let request = json!({"payoffs": [[0.3, 0.1], [0.1, 0.3]], "optimism": 0.7});
    let solved = Client::new().post(SOLVE, request).await.ok();
    assert_eq!(solved["hurwicz"]["value"], 0.24);
    assert_eq!(solved["minimax_regret"]["value"], 0.2);
    assert_eq!(solved["minimax_regret"]["regrets"], json!([[0, 0.2], [0.2, 0]]));
}

#[tokio::test]
async fn a_ruinous_option_does_not_make_the_others_tie() {
    let request = json!({"payoffs": [[5, 1], [2, 2], [-1e99, 0]], "optimism": 0.5});
    let solved = Client::new().post(SOLVE, request).await.ok();
    for rule in ["minimax_regret", "laplace", "hurwicz"] {
        assert_eq!(solved[rule]["options"], json!([0]), "{rule}");
    }
}

#[tokio::test]
async fn info_gap_follows_its_definition() {
    let (client, mut random) = (Client::new(), Random(6));
    for _ in 0..300 {
        let (gains, (kind, sign)) =
            (random_table(&mut random, 6, 4), random.pick(&[("gain", 1), ("loss", -1)]));
        let distances: Vec<_> = gains[0].iter().map(|_| random.below(4)).collect();
        let (requirement, windfall) = (random.below(8) as i64 - 5, random.below(6) as i64);
        let within = |row: &[i64], horizon: usize| -> Vec<i64> {
            (0..row.len()).filter(|&at| distances[at] <= horizon).map(|at| row[at]).collect()
        };
        let (robustness, opportuneness): (Vec<_>, Vec<_>) = (gains.iter())
            .map(|row| {
                let is_safe = |&far: &usize| within(row, far).iter().all(|&it| it >= requirement);
                let is_lucky = |&far: &usize| within(row, far).iter().any(|&it| it >= windfall);
                let horizons = || distances.iter().copied();
                (horizons().filter(is_safe).max(), horizons().filter(is_lucky).min())
            })
            .unzip();
        let options: Vec<_> =
            highest(&robustness).into_iter().filter(|&row| robustness[row].is_some()).collect();

        let payoffs: Vec<Vec<_>> =
            gains.iter().map(|row| row.iter().map(|gain| sign * gain).collect()).collect();
        let model = json!({"distances": distances, "requirement": sign * requirement, "windfall": sign * windfall});
        let request = json!({"payoffs": payoffs, "kind": kind, "info_gap": model});
        assert_eq!(
            client.post(SOLVE, request.clone()).await.ok()["info_gap"],
            json!({"options": options, "robustness": robustness, "opportuneness": opportuneness}),
            "{request}"
        );
    }
}

#[tokio::test]
async fn distances_go_by_order_or_by_name_and_a_fault_is_named() {
    let table = json!({"payoffs": [["", "dry", "wet"], ["maize", 1, 5], ["millet", 3, 3]]});
    let ask = async |distances: Value| {
        let model = json!({"info_gap": {"distances": distances, "requirement": 2}});
        Client::new().post(SOLVE, with(table.clone(), model)).await
    };
    let expected =
        json!({"options": ["millet"], "robustness": [0, 2], "opportuneness": [null, null]});
    assert_eq!(ask(json!([2, 0])).await.ok()["info_gap"], expected);
    assert_eq!(ask(json!({"wet": 0, "dry": 2})).await.ok()["info_gap"], expected);
    for (distances, field, words) in [
        (json!([2]), "", "no distance for state \"wet\""),
        (json!({"wet": 0}), "", "no distance for state \"dry\""),
        (json!({"wet": 0, "dyr": 2}), "", "\"dyr\", which is not"),
        (json!([2, 0, 1]), "", "3 entries"),
        (json!([2, null]), "[1]", "0 or more"),
        (json!({"dry": -1, "wet": 0}), ".dry", "0 or more"),
    ] {
        let problem = ask(distances).await.problem(422, "invalid_value");
        assert_eq!(problem["field"], format!("info_gap.distances{field}"));
        assert_says(&problem, words);
    }
    for (more, code, field) in [
        (json!({"optimism": 1.5}), "invalid_value", "optimism"),
        (json!({"info_gap": {"distances": [0, 1]}}), "missing_field", "info_gap.requirement"),
    ] {
        let reply = Client::new().post(SOLVE, with(table.clone(), more)).await;
        assert_eq!(reply.problem(422, code)["field"], field);
    }
}

#[tokio::test]
async fn the_fractions_solve_the_game_exactly() {
    use num_bigint::BigInt;
    use num_rational::BigRational;
    use num_traits::{One, Signed, ToPrimitive};

    let (client, mut random) = (Client::new(), Random(7));
    let read = |text: &Value| text.as_str().unwrap().parse::<BigRational>().unwrap();
    for round in 0..200 {
        let (side, spread) = (if round < 8 { 40 } else { 7 }, random.pick(&[1, 2, 9, 1_000_000]));
        let (table, (kind, sign)) =
            (random_table(&mut random, side, spread), random.pick(&[("gain", 1), ("loss", -1)]));
        let solved = client.post(SOLVE, json!({"payoffs": table, "kind": kind})).await.ok();
        let (mixed, value) = (&solved["mixed"], read(&solved["mixed"]["fractions"]["value"]));
        let [row, column] = ["row", "column"].map(|side| {
            let mix: Vec<_> = items(&mixed["fractions"][side]).iter().map(read).collect();
            assert!(
                mix.iter().sum::<BigRational>().is_one() && !mix.iter().any(Signed::is_negative)
            );
            assert_eq!(mixed[side], mix.iter().map(ToPrimitive::to_f64).collect::<Value>());
            mix
        });
        let surplus = |mix: &[BigRational], payoff: &dyn Fn(usize) -> i64| {
            let paid = mix.iter().enumerate().map(|(own, share)| share * BigInt::from(payoff(own)));
            (paid.sum::<BigRational>() - &value) * BigInt::from(sign)
        };
        assert!((0..column.len()).all(|at| !surplus(&row, &|own| table[own][at]).is_negative()));
        assert!((0..row.len()).all(|at| !surplus(&column, &|own| table[at][own]).is_positive()));
    }
}

#[tokio::test]
async fn fractions_come_only_within_their_limits() {
    let diagonal = |side: usize| -> Value {
        (0..side).map(|row| (0..side).map(|at| u8::from(row == at)).collect::<Value>()).collect()
    };
    for (payoffs, value) in [
        (diagonal(60), json!("1/60")),
        (json!([[1e16, 0], [0, 1]]), Value::Null),
        (json!(vec![vec![-7; 100]; 100]), json!("-7")),
        (json!([[0.5, 1], [1, 0]]), Value::Null),
    ] {
        let solved = Client::new().post(SOLVE, json!({"payoffs": payoffs})).await.ok();
        assert_eq!(solved["mixed"]["fractions"]["value"], value);
    }
}
