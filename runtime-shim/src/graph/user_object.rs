//! User objects: a destructor that runs once the program and every graph have let go.
//!
//! As in CUDA, an object has one count for all holders and no release is checked against it. A
//! program may give up a graph's reference; a count that passes zero never reaches it.

use crate::error::{Error, Result, require};
use crate::foreign::{Callback, Destructor};
use crate::handle::{Handle, Named, Slab, Tag};
use std::sync::Arc;
use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::SeqCst;

pub type UserObjectId = Handle<UserObject>;

#[derive(Clone)]
pub struct UserObject(Arc<Counted>);

struct Counted {
    count: AtomicI64,
    destroy: Callback,
}

impl Named for UserObject {
    const TAG: Tag = Tag::UserObject;
}

impl UserObject {
    fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    fn is_destroyed(&self) -> bool {
        self.0.count.load(SeqCst) == 0
    }

    fn add(&self, references: i64) {
        let changed = |count: i64| (count != 0).then_some(count + references);
        if self.0.count.fetch_update(SeqCst, SeqCst, changed) == Ok(-references) {
            drop(Destructor(self.0.destroy));
        }
    }
}

/// The references of a graph or an executable one, which go with it.
pub struct HeldObject {
    object: UserObject,
    count: i64,
}

impl Clone for HeldObject {
    fn clone(&self) -> Self {
        self.object.add(self.count);
        Self {
            object: self.object.clone(),
            count: self.count,
        }
    }
}

impl Drop for HeldObject {
    fn drop(&mut self) {
        self.object.add(-self.count);
    }
}

fn checked_count(count: u32) -> Result<i64> {
    require((1..=i32::MAX as u32).contains(&count)).map(|()| count.into())
}

#[derive(Default)]
pub struct UserObjects(Slab<UserObject>);

impl UserObjects {
    pub fn create(&mut self, destroy: Callback, count: u32, flags: u32) -> Result<UserObjectId> {
        const NO_DESTRUCTOR_SYNC: u32 = 1;
        require(flags == NO_DESTRUCTOR_SYNC)?;
        let count = checked_count(count)?.into();
        if self.0.is_full() {
            self.0.remove_where(UserObject::is_destroyed);
        }
        let object = UserObject(Arc::new(Counted { count, destroy }));
        Ok(self.0.insert(object))
    }

    /// `None` for an object that has been destroyed, which CUDA lets programs go on naming.
    fn get(&self, id: UserObjectId) -> Result<Option<&UserObject>> {
        match self.0.get(id) {
            Ok(object) => Ok(Some(object)),
            Err(_) if self.0.has_issued(id) => Ok(None),
            Err(_) => Err(Error::InvalidValue),
        }
    }

    fn add(&self, id: UserObjectId, references: i64) -> Result {
        self.get(id)?.inspect(|object| object.add(references));
        Ok(())
    }

    pub fn retain(&self, id: UserObjectId, count: u32) -> Result {
        self.add(id, checked_count(count)?)
    }

    pub fn release(&self, id: UserObjectId, count: u32) -> Result {
        self.add(id, -checked_count(count)?)
    }

    /// `all` are the objects of a graph.
    pub fn retain_for(
        &self,
        all: &mut Vec<HeldObject>,
        id: UserObjectId,
        count: u32,
        flags: u32,
    ) -> Result {
        const MOVE: u32 = 1;
        require(flags <= MOVE)?;
        let count = checked_count(count)?;
        let Some(object) = self.get(id)?.cloned() else {
            return Ok(());
        };
        if flags != MOVE {
            object.add(count);
        }
        match all.iter_mut().find(|held| held.object.is(&object)) {
            Some(held) => held.count += count,
            None => all.push(HeldObject { object, count }),
        }
        Ok(())
    }

    /// CUDA ignores a release of more than the graph holds, unless it holds none.
    pub fn release_for(&self, all: &mut Vec<HeldObject>, id: UserObjectId, count: u32) -> Result {
        let count = checked_count(count)?;
        let Some(object) = self.get(id)? else {
            return Ok(());
        };
        match all.iter_mut().find(|held| held.object.is(object)) {
            Some(held) if held.count < count => return Ok(()),
            Some(held) => held.count -= count,
            None => {}
        }
        object.add(-count);
        all.retain(|held| held.count > 0);
        Ok(())
    }
}
