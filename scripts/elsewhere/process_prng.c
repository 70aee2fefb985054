// A stand-in for bcryptprimitives.dll, which Wine 8 lacks. Go gets its random numbers from this one function.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
	return RtlGenRandom(data, (ULONG)size);
}
