# Reads a demangled disassembly in Intel syntax, and prints a line for each fault.
#
# Valgrind cannot run AVX-512. It checks the source of those kernels on their twins, and this checks
# what the compiler made of them: data in a vector register must reach no general register, flag,
# mask or address. A value that goes there by way of memory is beyond this reading.
#
# On every instruction set, an intrinsic that is a function of its own means that something between
# `Isa::run` and the instruction lacks `#[inline(always)]`.

function fault(kind) {
    print set ": " kind ":" $0 " in " name
    failed = 1
}

/^[0-9a-f]+ <.*>:$/ {
    name = $0
    set = ""
    if (match($0, /^[0-9a-f]+ <<sextic::[a-z_:]*::x86::[A-Za-z0-9]+ as [a-z_:]*::Isa>::run(_inline)?::run/)) {
        set = $2
        sub(/.*::/, "", set)
        kernels[set]++
    } else if (/core::core_arch::x86(_64)?::(sse|avx)|::isa::x86::([yz]mm::|[A-Za-z0-9]+ as .*::Isa>::)/) {
        print "not inlined: " $0
        failed = 1
    }
    next
}

# No AVX-512 may escape the reading under another name.
set == "" && /zmm[0-9]/ && name != last { last = name; print "unread: " name; failed = 1 }

set == "" || set == "Avx2" || $2 == "vzeroupper" { next }

$2 ~ /gather/ { fault("gather"); next }
$2 ~ /scatter/ { fault("scatter"); next }
$2 ~ /^k|maskmov/ || $3 ~ /^k[0-7],/ || /\{k[0-7]\}/ { fault("mask"); next }
$2 ~ /^v?(p?test|u?comi|pcmp[ei]str)/ && /[xyz]mm[0-9]/ { fault("flags"); next }
/[xyz]mm[0-9]/ && $3 ~ /^[er][a-z0-9]+,/ { fault("general register") }

END {
    split("Avx2 Avx512 Ifma Ifma256", sets)
    for (i = 1; i <= 4; i++) {
        print sets[i] ": " kernels[sets[i]] + 0 " kernels"
        if (!kernels[sets[i]]) failed = 1
    }
    exit failed
}
