// belief/boost_hooks.cpp: what Boost calls in place of `throw` in a build without exceptions.
#include <boost/throw_exception.hpp>
#include <cstdlib>

#ifdef BOOST_NO_EXCEPTIONS
namespace boost {

// Only a broken invariant gets here.
void throw_exception(const std::exception& /*error*/) { std::abort(); }
void throw_exception(const std::exception& /*error*/, const source_location& /*where*/) { std::abort(); }

}  // namespace boost
#endif
