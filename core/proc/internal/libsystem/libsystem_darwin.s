// Go cannot take the address of an imported function, so each has a jump to it whose address it can take.
// The instructions are the same on arm64 and x86-64.

#include "textflag.h"

TEXT jump_to_proc_listpids<>(SB),NOSPLIT,$0-0
	JMP	tuiharness_proc_listpids(SB)
GLOBL	·procListpids(SB), RODATA, $8
DATA	·procListpids(SB)/8, $jump_to_proc_listpids<>(SB)

TEXT jump_to_proc_pidinfo<>(SB),NOSPLIT,$0-0
	JMP	tuiharness_proc_pidinfo(SB)
GLOBL	·procPidinfo(SB), RODATA, $8
DATA	·procPidinfo(SB)/8, $jump_to_proc_pidinfo<>(SB)

TEXT jump_to_pthread_sigmask<>(SB),NOSPLIT,$0-0
	JMP	tuiharness_pthread_sigmask(SB)
GLOBL	·pthreadSigmask(SB), RODATA, $8
DATA	·pthreadSigmask(SB)/8, $jump_to_pthread_sigmask<>(SB)

TEXT jump_to_sigaction<>(SB),NOSPLIT,$0-0
	JMP	tuiharness_sigaction(SB)
GLOBL	·sigaction(SB), RODATA, $8
DATA	·sigaction(SB)/8, $jump_to_sigaction<>(SB)
