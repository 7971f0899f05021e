//! Compiles `measured/gates.tsv`: each distinct gate once, and a way to look a probe's gate up.

use std::collections::HashMap;

use crate::catalog::ptx;
use crate::data::Data;
use crate::data::isa::probes::{PLAINEST, Subject};
use crate::data::scale::members;

pub struct Gates {
    /// Each distinct gate as the file writes it. Gate 0 lets all through. It stands for what is not yet
    /// measured, which only the oracle's own build may have.
    texts: Vec<String>,
    /// By subject and variation.
    indices: HashMap<(String, String), usize>,
}

impl Gates {
    pub fn read(data: &Data) -> Self {
        let mut texts = vec!["cuda any; ptx any; on any".to_owned()];
        let (mut indices, mut subject) = (HashMap::new(), String::new());
        for row in data.table("measured/gates.tsv") {
            subject = row.optional("subject").map_or(subject, str::to_owned);
            let known = texts
                .iter()
                .skip(1)
                .position(|text| text == row.get("gate"));
            let index = known.map_or(texts.len(), |index| index + 1);
            texts.extend(known.is_none().then(|| row.get("gate").to_owned()));
            for variation in row.get("variations").split(", ") {
                indices.insert((subject.clone(), variation.to_owned()), index);
            }
        }
        Self { texts, indices }
    }

    fn find(&self, subject: &Subject, variation: &str) -> Option<usize> {
        self.indices
            .get(&(subject.key.clone(), variation.to_owned()))
            .copied()
    }

    pub fn has(&self, subject: &Subject) -> bool {
        self.find(subject, PLAINEST).is_some()
    }

    /// The `Gate` of a subject's plainest use.
    pub fn plainest(&self, subject: &Subject) -> String {
        format!("Gate({})", self.find(subject, PLAINEST).unwrap_or(0))
    }

    /// The `Option<Gate>` of a variation: `None` where it needs the same as the plainest use.
    pub fn variation(&self, subject: &Subject, variation: &str) -> String {
        self.find(subject, variation)
            .map_or("None".to_owned(), |index| format!("Some(Gate({index}))"))
    }

    pub fn table(&self, data: &Data) -> String {
        let (toolkits, versions, targets) = (data.toolkits(), data.versions(), data.targets());
        let alternative = |text: &str| {
            let parts = text
                .split("; ")
                .filter_map(|part| Some(part.split_once(' ')?.1));
            let [cuda, span, on] = parts.collect::<Vec<_>>()[..] else {
                panic!("gates.tsv: cannot read `{text}`");
            };
            let span: Vec<usize> = members(versions.parse(span)).collect();
            format!(
                "Alternative {{ toolkits: {:#x}, first: {}, last: {}, targets: TargetSet({:#x}) }},",
                toolkits.parse(cuda),
                ptx(&versions.0[span[0]]),
                ptx(&versions.0[span[span.len() - 1]]),
                targets.parse(on),
            )
        };
        let gates = self.texts.iter().map(|text| {
            let alternatives = text.split(" | ").filter(|text| *text != "never");
            format!(
                "&[{}],\n",
                alternatives.map(alternative).collect::<String>()
            )
        });
        format!(
            "static GATES: &[&[Alternative]] = &[{}];",
            gates.collect::<String>()
        )
    }
}
