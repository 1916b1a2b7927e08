//! The bits of a certificate, which fill each byte from its lowest.

#[derive(Default)]
pub(super) struct Bits {
    pub bytes: Vec<u8>,
    length: u64,
}

impl Bits {
    pub fn push(&mut self, bit: bool) {
        if self.length.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[(self.length / 8) as usize] |= u8::from(bit) << (self.length % 8);
        self.length += 1;
    }

    /// One of `count` moves, columns or rows.
    pub fn push_choice(&mut self, choice: u32, count: u32) {
        (0..count.next_power_of_two().ilog2()).for_each(|place| self.push(choice >> place & 1 == 1));
    }

    /// A list has a 1 before each of its items, and a 0 after the last.
    pub fn push_list<const N: usize>(&mut self, items: impl Iterator<Item = [u32; N]>, counts: [u32; N]) {
        for item in items {
            self.push(true);
            item.into_iter().zip(counts).for_each(|(choice, count)| self.push_choice(choice, count));
        }
        self.push(false);
    }
}
