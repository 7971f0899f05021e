//! For an instruction that only a newer toolkit takes: the near spellings that this one does.

use super::opcode::Opcode;
use super::respelling::spell;
use super::spelling::{self, Candidate};
use super::{Requirement, Requirements};
use crate::isa::{Change, Root, Setting, Word};

const OFFERED: usize = 2;

impl Opcode<'_> {
    /// Those that differ in one modifier, take the same operands, and pass under `setting`.
    /// `culprit` is the modifier that needs the newer toolkit, if that is known.
    pub(crate) fn older_spellings(
        &self,
        requirement: &Requirement,
        culprit: Option<Word>,
        setting: Setting,
    ) -> Vec<String> {
        let Some(root) = Root::named(self.root.as_bytes()) else {
            return Vec::new();
        };
        let (mut known, words) = (Requirements::default(), self.words());
        let own = spelling::candidates(root, &words, &mut known);
        let Some(own) = own
            .iter()
            .find(|own| known.get(own.requirement) == requirement)
        else {
            return Vec::new();
        };
        // Another type is another operation, and so is any word that merely shares a slot.
        let may_go = |position: usize| {
            words[position].filter(|word| {
                word.as_type().is_none() && culprit.is_none_or(|culprit| culprit == *word)
            })
        };
        let mut spellings = Vec::new();
        for near in root.variations(&self.texts()) {
            let is_near = match near.changes[..] {
                [Change::Remove(position)] => may_go(position).is_some() && culprit.is_some(),
                [Change::Replace(position, new)] => {
                    may_go(position).is_some_and(|old| are_akin(old, new))
                }
                _ => false,
            };
            if !is_near {
                continue;
            }
            let words: Vec<Option<Word>> = near.words.iter().copied().map(Some).collect();
            let works = spelling::candidates(root, &words, &mut known)
                .iter()
                .any(|other| {
                    !other.is_lax()
                        && takes_the_same(own, other)
                        && known.get(other.requirement).allows(setting)
                });
            let text = spell(root, &near);
            if works && !spellings.contains(&text) && spellings.len() < OFFERED {
                spellings.push(text);
            }
        }
        spellings
    }
}

/// As `shared::cta` and `shared::cluster` are, or `shared::cta` and `shared`.
fn are_akin(old: Word, new: Word) -> bool {
    old.text().split("::").next() == new.text().split("::").next()
}

fn takes_the_same(own: &Candidate, other: &Candidate) -> bool {
    own.operands.len() == other.operands.len()
        && own
            .operands
            .iter()
            .zip(&other.operands)
            .all(|(own, other)| {
                (own.class, own.space) == (other.class, other.space)
                    && own.to_string() == other.to_string()
            })
}
