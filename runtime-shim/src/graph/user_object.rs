//! User objects: a destructor that runs once the program and every graph have let go.

use super::GraphId;
use crate::error::{Error, Result, require};
use crate::foreign::{Callback, Destructor};
use crate::handle::{Handle, Named, Tag};
use crate::shim::State;
use std::sync::{Arc, Weak};

pub type UserObjectId = Handle<UserReferences>;

/// The program's own references. The handle stays valid without them, while a graph has some.
pub struct UserReferences {
    object: Weak<Destructor>,
    held: Option<Arc<Destructor>>,
    count: u64,
}

impl Named for UserReferences {
    const TAG: Tag = Tag::UserObject;
}

/// A graph's references.
#[derive(Clone)]
pub struct HeldObject {
    pub object: Arc<Destructor>,
    count: u64,
}

fn checked_count(count: u32) -> Result<u64> {
    require((1..=i32::MAX as u32).contains(&count)).map(|()| count.into())
}

impl State {
    pub fn create_user_object(
        &mut self,
        destroy: Callback,
        count: u32,
        flags: u32,
    ) -> Result<UserObjectId> {
        const NO_DESTRUCTOR_SYNC: u32 = 1;
        require(flags == NO_DESTRUCTOR_SYNC)?;
        let count = checked_count(count)?;
        if self.user_objects.is_full() {
            self.user_objects
                .remove_where(|it| it.object.strong_count() == 0);
        }
        let object = Arc::new(Destructor(destroy));
        Ok(self.user_objects.insert(UserReferences {
            object: Arc::downgrade(&object),
            held: Some(object),
            count,
        }))
    }

    fn user_object(&self, id: UserObjectId) -> Result<Arc<Destructor>> {
        let object = self.user_objects.get(id)?.object.upgrade();
        object.ok_or(Error::InvalidValue)
    }

    pub fn retain_user_object(&mut self, id: UserObjectId, count: u32) -> Result {
        let (object, count) = (self.user_object(id)?, checked_count(count)?);
        let references = &mut self.user_objects[id];
        references.held = Some(object);
        references.count += count;
        Ok(())
    }

    pub fn release_user_object(&mut self, id: UserObjectId, count: u32) -> Result {
        let references = self.user_objects.get_mut(id)?;
        let left = references.count.checked_sub(checked_count(count)?);
        references.count = left.ok_or(Error::InvalidValue)?;
        references.held.take_if(|_| left == Some(0));
        Ok(())
    }

    pub fn graph_retain(
        &mut self,
        graph: GraphId,
        id: UserObjectId,
        count: u32,
        flags: u32,
    ) -> Result {
        const MOVE: u32 = 1;
        require(flags <= MOVE)?;
        self.graphs.get(graph)?;
        let (object, added) = (self.user_object(id)?, checked_count(count)?);
        if flags == MOVE {
            self.release_user_object(id, count)?;
        }
        let objects = &mut self.graphs.get_mut(graph)?.objects;
        match objects
            .iter_mut()
            .find(|it| Arc::ptr_eq(&it.object, &object))
        {
            Some(held) => held.count += added,
            None => objects.push(HeldObject {
                object,
                count: added,
            }),
        }
        Ok(())
    }

    pub fn graph_release(&mut self, graph: GraphId, id: UserObjectId, count: u32) -> Result {
        let (object, count) = (self.user_object(id)?, checked_count(count)?);
        let objects = &mut self.graphs.get_mut(graph)?.objects;
        let held = objects
            .iter_mut()
            .find(|it| Arc::ptr_eq(&it.object, &object));
        let held = held.ok_or(Error::InvalidValue)?;
        held.count = held.count.checked_sub(count).ok_or(Error::InvalidValue)?;
        objects.retain(|held| held.count > 0);
        Ok(())
    }
}
