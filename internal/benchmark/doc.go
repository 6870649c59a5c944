// Package benchmark measures the built command as a whole process, beside the
// programs that it is compared with. It has only benchmarks; .ci/benchmark runs them.
package benchmark
