/* A program that never leaves a PLT stub, and with -DLIBRARY the library that sends it back there.
 * The program is built with -no-pie, so that a function's address is that of its stub. */
typedef void function(void);

extern function *stub;
void endless(void);

#ifdef LIBRARY
function *stub;

__attribute__((used)) static function *choose(void)
{
	return stub;
}

void endless(void) __attribute__((ifunc("choose")));
#else
__attribute__((noinline)) int caller(void)
{
	stub = endless;
	endless();
	return 1;
}

int main(void)
{
	return caller() + 1;
}
#endif
