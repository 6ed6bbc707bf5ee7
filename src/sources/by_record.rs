//! Something kept for some of the records. Their positions are few and dense, so this is no hash map.

pub(crate) struct ByRecord<T>(Vec<Option<T>>);

impl<T> ByRecord<T> {
    pub fn get(&self, position: usize) -> Option<&T> {
        self.0.get(position)?.as_ref()
    }

    #[cfg(feature = "providers")]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn entry(&mut self, position: usize) -> &mut Option<T> {
        if position >= self.0.len() {
            self.0.resize_with((position + 1).next_multiple_of(16), || None);
        }
        &mut self.0[position]
    }
}

impl<T> Default for ByRecord<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}
