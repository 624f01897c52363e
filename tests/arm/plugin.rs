//! A plugin for qemu that counts the guest's instructions, and hashes the addresses of its code and
//! of its loads and stores. The guest must have one thread.
//!
//! The guest asks with the system call [`REPORT`], whose argument is a pipe. It receives the count
//! and the two hashes since it last asked. An aarch64 guest may likewise ask with [`REPORT_EXPOSED`].
#![crate_type = "cdylib"]

use std::ffi::{c_int, c_uint, c_void};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A number that Linux does not use.
const REPORT: i64 = 0x5e71c;
/// Asks for [`EXPOSED`].
const REPORT_EXPOSED: i64 = REPORT + 1;

// From `qemu-plugin.h`.
type Id = u64;
type Handle = *mut c_void;
const NO_REGISTERS: c_int = 0;
const LOADS_AND_STORES: c_int = 3;

unsafe extern "C" {
    fn qemu_plugin_tb_n_insns(block: Handle) -> usize;
    fn qemu_plugin_tb_vaddr(block: Handle) -> u64;
    fn qemu_plugin_tb_get_insn(block: Handle, index: usize) -> Handle;
    fn qemu_plugin_insn_size(instruction: Handle) -> usize;
    fn qemu_plugin_insn_data(instruction: Handle) -> *const [u8; 4];
    fn qemu_plugin_register_vcpu_tb_trans_cb(id: Id, call: extern "C" fn(Id, Handle));
    fn qemu_plugin_register_vcpu_syscall_cb(id: Id, call: extern "C" fn(Id, c_uint, i64, u64));
    fn qemu_plugin_register_vcpu_tb_exec_cb(
        block: Handle,
        call: extern "C" fn(c_uint, &Block),
        flags: c_int,
        data: &'static Block,
    );
    fn qemu_plugin_register_vcpu_mem_cb(
        instruction: Handle,
        call: extern "C" fn(c_uint, u32, u64, usize),
        flags: c_int,
        kinds: c_int,
        data: usize,
    );
    fn write(file: c_int, bytes: *const c_void, len: usize) -> isize;
}

/// The version of the interface in qemu 7 and 8.
#[unsafe(export_name = "qemu_plugin_version")]
static VERSION: c_int = 1;

static INSTRUCTIONS: AtomicU64 = AtomicU64::new(0);
static PATH: AtomicU64 = AtomicU64::new(0);
static ADDRESSES: AtomicU64 = AtomicU64::new(0);
/// How many instructions of field arithmetic and of SHA-2 ran while DIT was clear.
static EXPOSED: AtomicU64 = AtomicU64::new(0);
static DIT: AtomicBool = AtomicBool::new(false);

/// Instructions with no branch before the last.
#[repr(C)]
struct Block {
    address: u64,
    len: u64,
    /// How many of them count towards [`EXPOSED`].
    sensitive: u64,
    /// Whether the last one sets DIT, or clears it. Either ends a block.
    sets_dit: bool,
    clears_dit: bool,
}

impl Block {
    /// Takes note of an instruction of aarch64.
    fn note(&mut self, code: u32) {
        let is_umulh = code & 0xffe0_8000 == 0x9bc0_0000;
        let is_sha256h = code & 0xffe0_fc00 == 0x5e00_4000;
        self.sensitive += u64::from(is_umulh || is_sha256h);
        (self.sets_dit, self.clears_dit) = (code == 0xd503_415f, code == 0xd503_405f);
    }
}

/// Each step is a bijection of the hash, so a single difference always shows.
fn absorb(hash: &AtomicU64, address: u64) {
    let mixed = (hash.load(Relaxed) ^ address).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash.store(mixed.rotate_left(29), Relaxed);
}

extern "C" fn on_block(_: c_uint, block: &Block) {
    INSTRUCTIONS.store(INSTRUCTIONS.load(Relaxed) + block.len, Relaxed);
    absorb(&PATH, block.address);
    if !DIT.load(Relaxed) {
        EXPOSED.store(EXPOSED.load(Relaxed) + block.sensitive, Relaxed);
    }
    if block.sets_dit || block.clears_dit {
        DIT.store(block.sets_dit, Relaxed);
    }
}

extern "C" fn on_access(_: c_uint, _: u32, address: u64, _: usize) {
    absorb(&ADDRESSES, address);
}

extern "C" fn on_system_call(_: Id, _: c_uint, number: i64, pipe: u64) {
    let tallies: &[&AtomicU64] = match number {
        REPORT => &[&INSTRUCTIONS, &PATH, &ADDRESSES],
        REPORT_EXPOSED => &[&EXPOSED],
        _ => return,
    };
    let report = Vec::from_iter(tallies.iter().map(|tally| tally.swap(0, Relaxed)));
    // SAFETY: that is the length of the report. The guest's files are qemu's own.
    unsafe { write(pipe as c_int, report.as_ptr().cast(), size_of_val(&*report)) };
}

extern "C" fn on_translation(_: Id, block: Handle) {
    // SAFETY: the block and its instructions are valid during this call.
    unsafe {
        let (address, len) = (qemu_plugin_tb_vaddr(block), qemu_plugin_tb_n_insns(block));
        let data = Box::leak(Box::new(Block {
            address,
            len: len as u64,
            sensitive: 0,
            sets_dit: false,
            clears_dit: false,
        }));
        for index in 0..len {
            let each = qemu_plugin_tb_get_insn(block, index);
            qemu_plugin_register_vcpu_mem_cb(each, on_access, NO_REGISTERS, LOADS_AND_STORES, 0);
            if qemu_plugin_insn_size(each) == 4 {
                data.note(u32::from_le_bytes(*qemu_plugin_insn_data(each)));
            }
        }
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS, data);
    }
}

#[unsafe(no_mangle)]
extern "C" fn qemu_plugin_install(id: Id) -> c_int {
    // SAFETY: the callbacks take the first of the arguments that qemu gives them.
    unsafe {
        qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
        qemu_plugin_register_vcpu_syscall_cb(id, on_system_call);
    }
    0
}
