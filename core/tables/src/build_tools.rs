//! Compiles what is known of PyTorch and LLVM.

use crate::data::Data;

pub fn wheels(data: &Data) -> String {
    let (rows, toolkits, targets) = (data.table("wheels.tsv"), data.toolkits(), data.targets());
    let rows = rows.iter().map(|row| {
        let set = |prefix: &str| -> u128 {
            let entries = row.get("arch_list").split(' ');
            let numbers = entries.filter_map(|entry| entry.strip_prefix(prefix));
            numbers.map(|sm| 1 << targets.index(&format!("sm_{sm}"))).sum()
        };
        format!(
            "Row {{ torch: {:?}, cuda: Toolkit({}), cubins: TargetSet({:#x}), ptx: TargetSet({:#x}) }},\n",
            row.get("torch"),
            toolkits.index(row.get("cuda")),
            set("sm_"),
            set("compute_"),
        )
    });
    format!("static ROWS: &[Row] = &[{}];", rows.collect::<String>())
}

pub fn llvm(data: &Data) -> String {
    let (rows, targets) = (data.table("llvm.tsv"), data.targets());
    let rows = rows.iter().map(|row| {
        let added = targets.parse(row.get("new_targets"));
        format!("({}, TargetSet({added:#x})),", row.get("llvm"))
    });
    format!(
        "static ADDED: &[(u8, TargetSet)] = &[{}];",
        rows.collect::<String>()
    )
}

pub fn torch_arch_names(data: &Data) -> String {
    let rows = data.table("torch_arch_names.tsv");
    let rows = rows
        .iter()
        .map(|row| format!("({:?}, {:?}),", row.get("name"), row.get("archs")));
    format!(
        "static TORCH_NAMES: &[(&str, &str)] = &[{}];",
        rows.collect::<String>()
    )
}
