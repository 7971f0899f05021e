//! Reads an arch list in any build tool's spelling.

use crate::catalog::{ArchList, ParseError, Suffix, Target, Toolkit};
use crate::prose::quote;

include!(concat!(env!("OUT_DIR"), "/torch_arch_names.rs"));

/// What the targets after a flag stand for.
#[derive(Clone, Copy, PartialEq)]
enum Flag {
    /// nvcc's `-arch`: a shorthand for cubin and PTX, unless `-code` says what to embed.
    Arch,
    /// The `arch` of a `-gencode`, from which its `code` is made.
    Source,
    /// `sm_` is a cubin, and `compute_` is PTX.
    Code,
    /// The same for `-code`, which is made from `-arch`.
    CodeOfArch,
    /// Clang embeds PTX by default in some releases only, so that is not counted on.
    Cubin,
    Ptx,
    /// The value of a CMake or PyTorch variable.
    Variable,
}

fn flag(word: &str) -> Option<Flag> {
    Some(match word {
        "-arch" | "--gpu-architecture" => Flag::Arch,
        "arch" => Flag::Source,
        "code" => Flag::Code,
        "-code" | "--gpu-code" => Flag::CodeOfArch,
        "--offload-arch" | "--cuda-gpu-arch" => Flag::Cubin,
        "-mcpu" | "--mcpu" | "--cuda-include-ptx" => Flag::Ptx,
        _ if ["cuda_architectures", "cuda_arch_list", "cudaarchs"]
            .iter()
            .any(|name| word.contains(name)) =>
        {
            Flag::Variable
        }
        _ => return None,
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|character: char| {
        character.is_whitespace() || ",;='\"`[]()\\‘’“”\u{feff}".contains(character)
    });
    words.filter(|word| !word.is_empty())
}

impl ArchList {
    /// Reads the flags of nvcc, Clang or llc, a value of `CMAKE_CUDA_ARCHITECTURES` or
    /// `TORCH_CUDA_ARCH_LIST`, or the output of `torch.cuda.get_arch_list()`. Only `all` and
    /// `all-major` need the toolkit.
    pub fn read(text: &str, toolkit: Option<Toolkit>) -> Result<Self, ParseError> {
        read(text, toolkit)
    }
}

fn read(text: &str, toolkit: Option<Toolkit>) -> Result<ArchList, ParseError> {
    let text = text.to_ascii_lowercase();
    let explicit_code = words(&text).any(|word| flag(word) == Some(Flag::CodeOfArch));
    let mut from_arch = words(&text).skip_while(|word| flag(word) != Some(Flag::Arch));
    let mut reader = Reader {
        list: ArchList::default(),
        toolkit,
        explicit_code,
        arch: from_arch.nth(1).and_then(|word| word.parse().ok()),
        source: None,
    };
    if words(&text).any(|word| flag(word).is_some()) {
        reader.command_line(&text)?;
    } else {
        // Pasted from Python's prompt, the list follows the call.
        let list = text.rsplit_once('[').map_or(&*text, |(_, list)| list);
        words(list).try_for_each(|word| reader.entry(word))?;
    }
    if reader.list.targets().is_empty() {
        return Err(refusal("the arch list names no cubin and no PTX"));
    }
    Ok(reader.list)
}

fn refusal(cause: impl Into<String>) -> ParseError {
    ParseError::new(cause, [""; 0])
}

struct Reader {
    list: ArchList,
    toolkit: Option<Toolkit>,
    explicit_code: bool,
    /// The value of `-arch`, which may stand after `-code`.
    arch: Option<Target>,
    /// The `arch` of the latest `-gencode`.
    source: Option<Target>,
}

impl Reader {
    /// Takes what follows the flags that we know, and passes over the rest of the command.
    fn command_line(&mut self, text: &str) -> Result<(), ParseError> {
        let (mut current, mut first) = (None, false);
        for word in words(text) {
            match (flag(word), current) {
                (Some(flag), _) => (current, first) = (Some(flag), true),
                (None, Some(flag)) if first || is_entry(word) => {
                    self.value(flag, word)?;
                    first = false;
                }
                _ => current = None,
            }
        }
        Ok(())
    }

    fn value(&mut self, flag: Flag, word: &str) -> Result<(), ParseError> {
        match flag {
            Flag::Ptx if word == "all" => self.list.ptx = self.list.targets(),
            Flag::Arch if self.explicit_code => {}
            Flag::Source => self.source = word.parse().ok(),
            // Link-time IR is nothing that a GPU loads.
            _ if word.starts_with("lto_") => {}
            _ if is_keyword(word) => self.keyword(word)?,
            Flag::Arch => self.nvcc_shorthand(word)?,
            Flag::Code => self.nvcc_code(self.source, word)?,
            Flag::CodeOfArch => self.nvcc_code(self.arch, word)?,
            Flag::Variable => self.entry(word)?,
            Flag::Cubin => self.list.add_cubin(word.parse()?),
            Flag::Ptx => self.list.add_ptx(word.parse()?),
        }
        Ok(())
    }

    /// A suffixed `-arch` embeds plain PTX beside its own.
    fn nvcc_shorthand(&mut self, word: &str) -> Result<(), ParseError> {
        let target: Target = word.parse()?;
        self.list.add_ptx(target);
        self.list.add_ptx(target.plain());
        if !word.starts_with("compute") {
            self.list.add_cubin(target);
        }
        Ok(())
    }

    /// nvcc embeds only the PTX that it made, and cubins that ptxas can make from that.
    fn nvcc_code(&mut self, source: Option<Target>, word: &str) -> Result<(), ParseError> {
        let Some(source) = source else {
            return self.entry(word);
        };
        let code: Target = word.parse()?;
        match (word.starts_with("compute"), source.suffix()) {
            (true, _) if code == source => self.list.add_ptx(code),
            (false, Suffix::Arch) if code == source => self.list.add_cubin(code),
            (false, Suffix::Plain) if source.ptx_runs_on(code) => self.list.add_cubin(code),
            // A family's PTX gives a family's cubin, also under the plain name.
            (false, Suffix::Family) if source.ptx_runs_on(code) => {
                let of_family = code
                    .with_suffix(Suffix::Family)
                    .filter(|_| code == code.plain());
                self.list.add_cubin(of_family.unwrap_or(code));
            }
            _ => {
                let (code, source) = (quote(word), source.virtual_name());
                return Err(refusal(format!("nvcc cannot make {code} from `{source}`")));
            }
        }
        Ok(())
    }

    /// One entry of a list. Its form tells whose it is: `8.6` is PyTorch's, and `86` CMake's.
    fn entry(&mut self, word: &str) -> Result<(), ParseError> {
        if is_keyword(word) {
            return self.keyword(word);
        }
        if let Some(archs) = torch_name(word) {
            return words(&archs.to_ascii_lowercase()).try_for_each(|word| self.entry(word));
        }
        let (name, cubin, ptx) = match word.split_at(word.find(['-', '+']).unwrap_or(word.len())) {
            ("", "+ptx" | "-real" | "-virtual") => {
                return Err(refusal(format!("{} follows no target", quote(word))));
            }
            (name, "-real") => (name, true, false),
            (name, "-virtual") => (name, false, true),
            (name, "+ptx") => (name, true, true),
            _ if word.starts_with("compute") => (word, false, true),
            _ if word.starts_with("sm") || word.contains('.') => (word, true, false),
            _ => (word, true, true),
        };
        let target = name.parse()?;
        if cubin {
            self.list.add_cubin(target);
        }
        if ptx {
            self.list.add_ptx(target);
        }
        Ok(())
    }

    fn keyword(&mut self, word: &str) -> Result<(), ParseError> {
        if !word.starts_with("all") {
            let cause = "depends on the machine that builds; name the GPUs instead";
            return Err(refusal(format!("{} {cause}", quote(word))));
        }
        let Some(toolkit) = self.toolkit else {
            return Err(refusal(format!(
                "{} depends on the toolkit; name one",
                quote(word)
            )));
        };
        let plain = toolkit
            .archs()
            .iter()
            .filter(|target| target.suffix() == Suffix::Plain);
        let is_major = |target: &Target| target.sm().is_multiple_of(10);
        for (index, target) in plain.clone().enumerate() {
            if word == "all" || index == 0 || is_major(&target) {
                self.list.add_cubin(target);
            }
        }
        if let Some(highest) = plain.clone().rfind(is_major) {
            self.list.add_ptx(highest);
        }
        Ok(())
    }
}

fn is_keyword(word: &str) -> bool {
    matches!(word, "all" | "all-major" | "native" | "auto" | "off")
}

fn torch_name(word: &str) -> Option<&'static str> {
    let found = TORCH_NAMES
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    found.map(|(_, archs)| *archs)
}

/// Whether a word continues a list, as a misspelt target does, or is a file's name or another flag.
fn is_entry(word: &str) -> bool {
    let number = ["sm_", "compute_", "lto_"]
        .iter()
        .find_map(|prefix| word.strip_prefix(prefix));
    let name = number
        .unwrap_or(word)
        .split(['-', '+'])
        .next()
        .unwrap_or_default();
    let digits = name.trim_end_matches(['a', 'f']);
    let numeric = digits.len() > 1
        && digits
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'.');
    numeric && !digits.starts_with('.') || torch_name(word).is_some()
}
