//! How often the two checkers agree.

#[derive(Default)]
pub struct Tally {
    total: usize,
    accepted: usize,
    alarms: usize,
    misses: usize,
}

impl Tally {
    /// Each pair says whether caniptx accepts, and whether ptxas does.
    pub fn of(verdicts: impl IntoIterator<Item = (bool, bool)>) -> Self {
        let mut tally = Self::default();
        for (ours, theirs) in verdicts {
            tally.total += 1;
            tally.accepted += usize::from(theirs);
            tally.alarms += usize::from(theirs && !ours);
            tally.misses += usize::from(ours && !theirs);
        }
        tally
    }

    /// Returns the agreement in percent.
    pub fn print(&self) -> f64 {
        let Self {
            total,
            accepted,
            alarms,
            misses,
        } = self;
        let percent = 100.0 * (total - alarms - misses) as f64 / *total as f64;
        println!(
            "{percent:.2}% of {total} verdicts agree: {alarms} false alarms, {misses} misses; ptxas accepts {accepted}"
        );
        percent
    }
}
