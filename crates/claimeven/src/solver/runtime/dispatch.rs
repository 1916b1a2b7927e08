//! Instruction dispatch: each search is written once, compiled for every instruction set, and chosen at run time.
//!
//! A search is generic over a [`Vector`] type, and all its steps are `#[inline(always)]`. Wherever it recurses, it goes
//! through [`call_kernel`], which inlines those steps into one function that has the vector's instructions enabled.
//! Calling that function is sound only on a processor that has the instructions. A [`Kernel`] is the proof of that: the
//! only way to get one for a vector type is from [`Detected`] instructions.
#![allow(unsafe_code)]

use std::marker::PhantomData;

use claimeven_core::bits::Bits;

use super::bucket::Slot;
use crate::solver::Instructions;
use crate::solver::simd::Lanes;
#[cfg(vectors = "avx")]
use crate::solver::simd::{avx2::Avx2, avx512::Avx512, pair::Pair};
#[cfg(vectors = "neon")]
use crate::solver::simd::{neon::Neon, pair::Pair};
#[cfg(vectors = "simd128")]
use crate::solver::simd::{pair::Pair, simd128::Simd128};

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy)]
pub struct Detected(Instructions);

impl Detected {
    /// The `wanted` instructions, or the portable ones if this processor lacks them.
    pub fn new(wanted: Instructions) -> Self {
        Self(if wanted.is_available() { wanted } else { Instructions::Portable })
    }

    /// The kernel for `V`, if these instructions include the ones that it needs.
    pub fn kernel<V: Vector>(self) -> Option<Kernel<V>> {
        let is_included = match V::NEEDS {
            // A WebAssembly module is built with its vectors or without. Deciding that here leaves out the other kernels.
            Instructions::Portable | Instructions::Simd128 => true,
            Instructions::Avx2 => matches!(self.0, Instructions::Avx2 | Instructions::Avx512),
            Instructions::Avx512 | Instructions::Neon => self.0 == V::NEEDS,
        };
        is_included.then_some(Kernel(PhantomData))
    }
}

/// A token of no size, which proves that this processor has the instructions of `V`.
#[derive(Clone, Copy)]
pub(crate) struct Kernel<V>(PhantomData<V>);

impl<W: Vectorised> Kernel<W> {
    /// Plain integers need no detection.
    pub const PORTABLE: Self = Self(PhantomData);
}

impl<V: Vector> Kernel<V> {
    /// Use [`call_kernel`], which makes sure that `step` is inlined.
    #[inline(always)]
    pub fn call<T, A, B, R>(self, this: T, a: A, b: B, step: impl FnOnce(T, Self, A, B) -> R) -> R {
        // SAFETY: a kernel exists only if its instructions were detected.
        unsafe { V::with_instructions(this, self, a, b, step) }
    }
}

/// One or several bitboards in a register.
pub(crate) trait Vector: Bits<Counts: Lanes> {
    const NEEDS: Instructions;

    /// Runs `step` in a function that has the instructions enabled. The arguments are passed one by one rather than
    /// captured by `step`, so that they stay in registers.
    ///
    /// # Safety
    ///
    /// The processor must have [`Self::NEEDS`].
    unsafe fn with_instructions<T, K, A, B, R>(this: T, kernel: K, a: A, b: B, step: impl FnOnce(T, K, A, B) -> R)
    -> R;
}

macro_rules! vectors {
    ($set:ident, [$($vector:ty),*], $attribute:meta) => {
        $(impl Vector for $vector {
            const NEEDS: Instructions = Instructions::$set;

            #[$attribute]
            #[inline(never)]
            unsafe fn with_instructions<T, K, A, B, R>(this: T, kernel: K, a: A, b: B, step: impl FnOnce(T, K, A, B) -> R) -> R {
                step(this, kernel, a, b)
            }
        })*
    };
}

// These must be among the features that `Instructions::is_available` detects.
vectors!(Portable, [u64, u128], doc = "Enables nothing.");
#[cfg(vectors = "avx")]
vectors!(Avx2, [Avx2, Pair<Avx2>], target_feature(enable = "avx2,bmi1,bmi2,popcnt,lzcnt"));
#[cfg(vectors = "avx")]
vectors!(
    Avx512,
    [Avx512, Pair<Avx512>],
    target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vpopcntdq,avx512vbmi2,bmi1,bmi2,popcnt,lzcnt")
);
#[cfg(vectors = "neon")]
vectors!(Neon, [Neon, Pair<Neon>], doc = "The target has it enabled.");
#[cfg(vectors = "simd128")]
vectors!(Simd128, [Simd128, Pair<Simd128>], doc = "The target has it enabled.");

/// A plain integer that holds one board, with the vector types that hold several. Where the architecture lacks one, the
/// next narrower stands in for it.
pub(crate) trait Vectorised: Slot + Vector {
    /// AVX2, NEON or SIMD128.
    type Usual: Vector<Word = Self>;
    /// AVX-512.
    type Widest: Vector<Word = Self>;
}

macro_rules! vectorised {
    ($($word:ty: $usual:ty, $widest:ty);*) => {
        $(impl Vectorised for $word {
            type Usual = $usual;
            type Widest = $widest;
        })*
    };
}

#[cfg(vectors = "avx")]
vectorised!(u64: Avx2, Avx512; u128: Pair<Avx2>, Pair<Avx512>);
#[cfg(vectors = "neon")]
vectorised!(u64: Neon, Neon; u128: Pair<Neon>, Pair<Neon>);
#[cfg(vectors = "simd128")]
vectorised!(u64: Simd128, Simd128; u128: Pair<Simd128>, Pair<Simd128>);
#[cfg(vectors = "none")]
vectorised!(u64: u64, u64; u128: u128, u128);

/// Evaluates `$body` with the kernel of the first listed vector whose instructions were `$detected`, or else with the portable
/// one. The body is compiled once for each, so a solver lists only those that it gains from.
macro_rules! with_kernel {
    ($detected:expr, $word:ty, [$($set:ident),*], |$kernel:ident| $body:expr) => {
        $(if let Some($kernel) = $detected.kernel::<<$word as $crate::solver::runtime::Vectorised>::$set>() {
            $body
        } else)* {
            let $kernel = $crate::solver::runtime::Kernel::<$word>::PORTABLE;
            $body
        }
    };
}

/// Calls `$method($this, $kernel, $a, $b)`, compiled with the kernel's instructions. The method must be
/// `#[inline(always)]`. Each use of this macro compiles another copy of it.
macro_rules! call_kernel {
    ($method:path, $this:expr, $kernel:expr, $a:expr, $b:expr) => {
        $kernel.call(
            $this,
            $a,
            $b,
            #[inline(always)]
            |this, kernel, a, b| $method(this, kernel, a, b),
        )
    };
}

pub(crate) use {call_kernel, with_kernel};
