# Reads a disassembly in Intel syntax. In each function that has the instruction `marker`, data must
# stay in vector registers, where it can decide no branch and no address. So nothing may move from a
# vector register or from memory to a general register, a mask register or the flags.

function finish() {
    if (marked) {
        kernels++
        if (escapes != "") {
            printf "%s\n%s", name, escapes
            failed = 1
        }
    }
    marked = 0
    escapes = ""
}

/^[0-9a-f]+ <.*>:$/ { finish(); name = $0; next }

$2 ~ "^" marker { marked = 1 }

$2 ~ /^[vk]/ {
    stays = $2 == "vzeroupper" || $3 ~ /^([xyz]mm[0-9]+,|[XYZ]MMWORD$)/
    if (!stays || $2 ~ /test|comi|gather|scatter|mask|str[im]$/ || /\{k/) escapes = escapes $0 "\n"
    next
}

# Padding reads nothing, and constants lie at a distance from rip.
/PTR|[xyz]mm/ && !/nop|\[rip/ { escapes = escapes $0 "\n" }

END {
    finish()
    printf "%d kernels with %s were read\n", kernels, marker
    exit failed || kernels == 0
}
