//! Sets of toolkits, PTX versions or targets, written as `sm_50..sm_75 sm_89 sm_100+`.

/// Bit `i` stands for the `i`th name of a [`Scale`].
pub type Set = u128;

/// Names in their natural order.
#[derive(Clone)]
pub struct Scale(pub Vec<String>);

impl Scale {
    pub fn of_targets(mut names: Vec<String>) -> Self {
        names.sort_by(|a, b| super::split_target(a).cmp(&super::split_target(b)));
        names.dedup();
        Self(names)
    }

    pub fn index(&self, name: &str) -> usize {
        let found = self.0.iter().position(|known| known == name);
        found.unwrap_or_else(|| panic!("`{name}` is not one of {}", self.0.join(" ")))
    }

    pub fn all(&self) -> Set {
        range(0, self.0.len() - 1)
    }

    pub fn parse(&self, text: &str) -> Set {
        let item = |item: &str| match (item.strip_suffix('+'), item.split_once("..")) {
            _ if item == "any" => self.all(),
            _ if item == "none" => 0,
            (Some(first), _) => range(self.index(first), self.0.len() - 1),
            (_, Some((first, last))) => range(self.index(first), self.index(last)),
            _ => 1 << self.index(item),
        };
        text.split_whitespace().map(item).fold(0, |a, b| a | b)
    }

    pub fn write(&self, set: Set) -> String {
        if set == self.all() {
            return "any".to_owned();
        }
        if set == 0 {
            return "none".to_owned();
        }
        let indices: Vec<usize> = members(set).collect();
        let runs = indices.chunk_by(|a, b| a + 1 == *b);
        let runs: Vec<String> = runs.map(|run| self.write_run(run)).collect();
        runs.join(" ")
    }

    fn write_run(&self, run: &[usize]) -> String {
        let (first, last) = (&self.0[run[0]], run[run.len() - 1]);
        match run.len() {
            _ if last + 1 == self.0.len() => format!("{first}+"),
            1 => first.clone(),
            2 => format!("{first} {}", self.0[last]),
            _ => format!("{first}..{}", self.0[last]),
        }
    }
}

pub fn range(first: usize, last: usize) -> Set {
    (first..=last).fold(0, |set, index| set | 1 << index)
}

pub fn members(set: Set) -> impl Iterator<Item = usize> {
    (0..Set::BITS as usize).filter(move |index| set >> index & 1 == 1)
}
