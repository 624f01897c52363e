//! A small compiler for straight-line aarch64 code, which orders the instructions and assigns their registers.
//!
//! A kernel says only what is computed, on as many named words as it likes. To keep few words live at a time,
//! stores are then moved up to where their words are ready, and loads and products down to where they are needed.
//! None of those touches the carry flag, so the carry chains stay intact. Last, each word gets a register, or a
//! slot on the stack if there is none left.

use std::ops::Range;

use crate::build::assembly::Block;

/// The registers that a kernel may use, in order of preference. Those that must be saved and restored come last.
/// Three are missing: Apple and Windows reserve x18, LLVM reserves x19, and x29 is the frame pointer.
pub const REGISTERS: [&str; 28] = [
    "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7", "x8", "x9", "x10", "x11", "x12", "x13", "x14",
    "x15", "x16", "x17", "x20", "x21", "x22", "x23", "x24", "x25", "x26", "x27", "x28", "x30",
];

/// How many instructions are left between a load or a product and its first use, so that a core that runs in
/// order has work to do while it waits.
const LEAD: usize = 2;

/// The name of a 64-bit value, which is written once. Word 0 is zero, and the arguments follow it.
#[derive(Clone, Copy, PartialEq)]
pub struct Word(usize);

pub const ZERO: Word = Word(0);

/// The kind of an instruction, which decides how it may be moved.
#[derive(PartialEq)]
enum Kind {
    /// An instruction that may read or write the flags. These keep their order among themselves.
    Fixed,
    /// `mul` or `umulh`.
    Product,
    /// A load or store, with the offsets of its words from their pointer.
    Load(Range<usize>),
    Store(Range<usize>),
}

struct Instruction {
    kind: Kind,
    /// The assembly, in which `%0`, `%1`, … stand for the registers of the outputs and then of the inputs.
    text: String,
    outputs: Vec<Word>,
    inputs: Vec<Word>,
}

impl Instruction {
    /// Whether `later` must stay after this instruction: it reads one of its outputs, or the two may access the
    /// same memory and one of them is a store.
    ///
    /// Any two pointers are taken to be either equal or to point to separate memory. So two accesses can conflict
    /// only if their offsets overlap.
    fn precedes(&self, later: &Self) -> bool {
        use Kind::{Load, Store};
        match (&self.kind, &later.kind) {
            (Store(a), Load(b) | Store(b)) | (Load(a), Store(b))
                if a.start < b.end && b.start < a.end =>
            {
                true
            }
            _ => self.outputs.iter().any(|word| later.inputs.contains(word)),
        }
    }
}

/// A kernel being written: its instructions in order, and how many arguments and words it has.
pub struct Program {
    instructions: Vec<Instruction>,
    arguments: usize,
    words: usize,
}

impl Program {
    pub fn new(arguments: usize) -> Self {
        Self {
            instructions: Vec::new(),
            arguments,
            words: 1 + arguments,
        }
    }

    /// The first `K` arguments, which arrive in x0, x1, ….
    pub fn arguments<const K: usize>(&self) -> [Word; K] {
        assert!(K <= self.arguments);
        std::array::from_fn(|i| Word(1 + i))
    }

    /// Appends an instruction, and returns a new word for each of its `outputs`.
    fn push(&mut self, kind: Kind, text: String, outputs: usize, inputs: &[Word]) -> Vec<Word> {
        let outputs: Vec<_> = (self.words..self.words + outputs).map(Word).collect();
        self.words += outputs.len();
        self.instructions.push(Instruction {
            kind,
            text,
            outputs: outputs.clone(),
            inputs: inputs.to_vec(),
        });
        outputs
    }

    /// Appends an instruction that may use the flags, and returns its result, which `text` calls `%0`.
    pub fn compute(&mut self, text: &str, inputs: &[Word]) -> Word {
        self.push(Kind::Fixed, text.into(), 1, inputs)[0]
    }

    /// Appends an instruction that only sets the flags.
    pub fn compare(&mut self, text: &str, inputs: &[Word]) {
        self.push(Kind::Fixed, text.into(), 0, inputs);
    }

    /// The low word of a·b.
    pub fn low(&mut self, a: Word, b: Word) -> Word {
        self.push(Kind::Product, "mul %0,%1,%2".into(), 1, &[a, b])[0]
    }

    /// The high word of a·b.
    pub fn high(&mut self, a: Word, b: Word) -> Word {
        self.push(Kind::Product, "umulh %0,%1,%2".into(), 1, &[a, b])[0]
    }

    /// Loads `count` words, from `first` words after `pointer` on. They are read in pairs.
    pub fn load(&mut self, pointer: Word, first: usize, count: usize) -> Vec<Word> {
        let mut words = Vec::new();
        for at in (first..first + count).step_by(2) {
            let len = 2.min(first + count - at);
            let start = ["ldr %0,[%1", "ldp %0,%1,[%2"][len - 1];
            let text = format!("{start},#{}]", 8 * at);
            words.extend(self.push(Kind::Load(at..at + len), text, len, &[pointer]));
        }
        words
    }

    /// Stores `words`, from `first` words after `pointer` on. They are written in pairs.
    pub fn store(&mut self, pointer: Word, first: usize, words: &[Word]) {
        for (at, pair) in (first..).step_by(2).zip(words.chunks(2)) {
            let start = ["str %0,[%1", "stp %0,%1,[%2"][pair.len() - 1];
            let (text, inputs) = (format!("{start},#{}]", 8 * at), [pair, &[pointer]].concat());
            self.push(Kind::Store(at..at + pair.len()), text, 0, &inputs);
        }
    }

    /// Moves each store as early as it can go, which frees the registers of its words.
    fn hoist_stores(&mut self) {
        let list = &mut self.instructions;
        for i in 0..list.len() {
            if matches!(list[i].kind, Kind::Store(_)) {
                let last = list[..i].iter().rposition(|other| other.precedes(&list[i]));
                list[last.map_or(0, |last| last + 1)..=i].rotate_right(1);
            }
        }
    }

    /// Moves each load and product down, until `LEAD` instructions are left before the first that must follow it.
    fn sink_loads_and_products(&mut self) {
        let list = &mut self.instructions;
        for i in (0..list.len()).rev() {
            if matches!(list[i].kind, Kind::Product | Kind::Load(_)) {
                let slack = list[i + 1..].iter().position(|next| list[i].precedes(next));
                let steps = slack.expect("every word is used").saturating_sub(LEAD);
                list[i..=i + steps].rotate_left(1);
            }
        }
    }

    /// Orders the instructions, assigns the registers, and reserves a stack frame if any word was spilled.
    pub fn finish(mut self) -> Block {
        self.hoist_stores();
        self.sink_loads_and_products();
        let mut machine = Machine::new(&self);
        for instruction in &self.instructions {
            machine.run(instruction);
        }
        let Machine { mut lines, .. } = machine;
        let frame = (8 * machine.stack.len()).next_multiple_of(16);
        if frame > 0 {
            lines.insert(0, format!("sub sp,sp,#{frame}"));
            lines.push(format!("add sp,sp,#{frame}"));
        }
        Block {
            lines,
            clobbers: REGISTERS[self.arguments..machine.registers.len()].to_vec(),
            uses_stack: frame > 0,
        }
    }
}

/// The register allocator. It goes through a program in order, tracks where each word is, and writes the
/// assembly.
struct Machine {
    /// For each word, the positions of the instructions that have yet to read it. The next one is at the end.
    readers: Vec<Vec<usize>>,
    /// The word last put in each register, and in each slot of the stack.
    registers: Vec<Word>,
    stack: Vec<Word>,
    lines: Vec<String>,
}

impl Machine {
    fn new(program: &Program) -> Self {
        let mut readers = vec![Vec::new(); program.words];
        for (i, instruction) in program.instructions.iter().enumerate().rev() {
            for word in &instruction.inputs {
                readers[word.0].push(i);
            }
        }
        Self {
            readers,
            registers: (1..=program.arguments).map(Word).collect(),
            stack: Vec::new(),
            lines: Vec::new(),
        }
    }

    /// The index of the first of `places` whose word is not needed again, or else the index just past the end.
    fn vacancy(&self, places: &[Word]) -> usize {
        let is_dead = |word: &Word| self.readers[word.0].is_empty();
        places.iter().position(is_dead).unwrap_or(places.len())
    }

    /// Finds a register for `word`. If all are taken, the word whose next use is furthest away goes to the stack,
    /// which is Belady's rule. The words in `kept` are never evicted.
    fn place(&mut self, word: Word, kept: &[Word]) -> &'static str {
        let mut register = self.vacancy(&self.registers);
        if register == REGISTERS.len() {
            let candidates = (0..register).filter(|&r| !kept.contains(&self.registers[r]));
            let next_use = |&r: &usize| self.readers[self.registers[r].0].last();
            register = candidates.max_by_key(next_use).expect("there are many");
            let evicted = self.registers[register];
            if !self.stack.contains(&evicted) {
                let slot = self.vacancy(&self.stack);
                put(&mut self.stack, slot, evicted);
                let name = REGISTERS[register];
                self.lines.push(format!("str {name},[sp,#{}]", 8 * slot));
            }
        }
        put(&mut self.registers, register, word);
        REGISTERS[register]
    }

    /// The register of `word`, which comes back from the stack if need be.
    fn fetch(&mut self, word: Word, kept: &[Word]) -> &'static str {
        let find = |places: &[Word]| places.iter().position(|&other| other == word);
        if word == ZERO {
            return "xzr";
        }
        if let Some(register) = find(&self.registers) {
            return REGISTERS[register];
        }
        let slot = find(&self.stack).expect("a word is written before it is read");
        let name = self.place(word, kept);
        self.lines.push(format!("ldr {name},[sp,#{}]", 8 * slot));
        name
    }

    /// Writes one instruction, after fetching its inputs and finding registers for its outputs. An output may
    /// take the register of an input that is not needed again.
    fn run(&mut self, instruction: &Instruction) {
        let (inputs, outputs) = (&instruction.inputs, &instruction.outputs);
        let sources: Vec<_> = inputs.iter().map(|&w| self.fetch(w, inputs)).collect();
        for word in inputs {
            self.readers[word.0].pop();
        }
        let targets: Vec<_> = outputs.iter().map(|&w| self.place(w, outputs)).collect();
        assert!(
            !matches!(targets[..], [a, b] if a == b),
            "a loaded word is not used"
        );
        let mut line = instruction.text.clone();
        for (placeholder, name) in ["%0", "%1", "%2", "%3"]
            .iter()
            .zip([targets, sources].concat())
        {
            line = line.replace(placeholder, name);
        }
        self.lines.push(line);
    }
}

/// Replaces the word at `index`, or appends one.
fn put(places: &mut Vec<Word>, index: usize, word: Word) {
    match places.get_mut(index) {
        Some(place) => *place = word,
        None => places.push(word),
    }
}
